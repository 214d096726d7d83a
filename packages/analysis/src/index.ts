export type * from "./types.js";
export type { OptionSpec, ParsedOption, ParsedOptions } from "./options.js";
export { analyze, describeHole, originsOf, parseOptions, showValue, textOf } from "./internal.js";
