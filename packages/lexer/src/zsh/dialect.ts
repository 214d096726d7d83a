import type { Dialect } from "../dialect.js";

export const ZSH: Dialect = { name: "zsh" };
