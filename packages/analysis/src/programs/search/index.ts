import type { Catalogue } from "../description.js";

export const SEARCH: Catalogue = {};
