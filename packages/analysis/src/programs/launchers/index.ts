import type { Catalogue } from "../description.js";

export const LAUNCHERS: Catalogue = {};
