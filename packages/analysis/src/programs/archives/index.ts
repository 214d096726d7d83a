import type { Catalogue } from "../description.js";

export const ARCHIVES: Catalogue = {};
