import type { Catalogue } from "../description.js";

export const NETWORK_CLIENTS: Catalogue = {};
