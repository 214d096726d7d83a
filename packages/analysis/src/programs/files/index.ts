import type { Catalogue } from "../description.js";

export const FILES: Catalogue = {};
