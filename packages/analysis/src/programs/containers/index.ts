import type { Catalogue } from "../description.js";

export const CONTAINERS: Catalogue = {};
