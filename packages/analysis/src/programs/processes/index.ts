import type { Catalogue } from "../description.js";

export const PROCESSES: Catalogue = {};
