import type { Dialect } from "../dialect.js";
import { parseText } from "./commands/lists.js";
import { ZSH_ESCAPES } from "./words/escapes.js";
import { readHeredocBody } from "./words/quoted.js";

export const ZSH: Dialect = { parseText, readHeredocBody, completesHeredoc: false, escapes: ZSH_ESCAPES };
