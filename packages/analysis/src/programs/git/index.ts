import type { Catalogue } from "../description.js";

export const GIT: Catalogue = {};
