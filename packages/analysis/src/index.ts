export type * from "./types.js";
export type { OptionSpec, ParsedOption, ParsedOptions } from "./options.js";
export {
  analyze,
  describeHole,
  knownPrefix,
  mayMatch,
  originsOf,
  parseOptions,
  showValue,
  textOf,
  within,
} from "./internal.js";
