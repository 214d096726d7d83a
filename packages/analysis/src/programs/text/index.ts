import type { Catalogue } from "../description.js";

export const TEXT: Catalogue = {};
