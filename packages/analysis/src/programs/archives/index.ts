import type { Catalogue } from "../description.js";
import { COMPRESSORS } from "./compressors.js";
import { OTHER_ARCHIVERS } from "./others.js";
import { TAR } from "./tar.js";
import { ZIP } from "./zip.js";

export const ARCHIVES: Catalogue = { ...TAR, ...ZIP, ...COMPRESSORS, ...OTHER_ARCHIVERS };
