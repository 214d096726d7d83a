import type { Dialect } from "../dialect.js";
import { startingOptions, ZSH_OPTIONS } from "./options.js";

export function zshDialect(): Dialect {
  return {
    name: "zsh",
    optionTables: ZSH_OPTIONS,
    defaultOptions: startingOptions({}),
    hasBraces: true,
    hasDollarQuotes: true,
    hasTranslatedQuotes: false,
    replacesAmpersand: false,
    splitsParameters: false,
    firstIndex: 1,
    statusArray: "pipestatus",
    foreignStatusArray: "PIPESTATUS",
    statusVariable: "status",
    keepsStatusArray: true,
    keepsLastStage: true,
    inheritsErrexit: true,
    expandsAliases: true,
    returnExits: true,
    allowsLocalAnywhere: true,
    cdReadsStack: true,
    listsFunctionNames: false,
    echoDecodes: "by-default",
  };
}
