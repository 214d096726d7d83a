import type { Catalogue } from "../description.js";

export const GH: Catalogue = {};
