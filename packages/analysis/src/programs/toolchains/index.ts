import type { Catalogue } from "../description.js";

export const TOOLCHAINS: Catalogue = {};
