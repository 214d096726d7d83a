import type { Catalogue } from "../description.js";
import { ATTRIBUTES } from "./attributes.js";
import { COPYING } from "./copying.js";
import { INSPECTING } from "./inspecting.js";
import { MAKING } from "./making.js";
import { PATH_NAMES } from "./path-names.js";
import { REMOVING } from "./removing.js";
import { REWRITING } from "./rewriting.js";

export const FILES: Catalogue = {
  ...COPYING,
  ...REMOVING,
  ...MAKING,
  ...REWRITING,
  ...ATTRIBUTES,
  ...INSPECTING,
  ...PATH_NAMES,
};
