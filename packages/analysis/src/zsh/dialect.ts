import type { Dialect } from "../dialect.js";
import { assignArray, assignElement, assignText, spliceArray } from "./assignment.js";
import { addBraceWord } from "./braces.js";
import { zshBuiltinNamed } from "./builtins/table.js";
import { hasNoglob, nullCommand } from "./commands.js";
import { finishField, finishText } from "./late-expansions.js";
import { expandSubscript } from "./lookup.js";
import { Multios } from "./multios.js";
import { startingOptions, ZSH_OPTIONS } from "./options.js";
import { forgetMatches, isSpecial, readVariable, writeSpecial } from "./variables.js";
import { addOutput, addPart } from "./words.js";

/** From the loosest to the tightest. Unlike in C, the operators on bits bind tighter than the others. */
const LEVELS = [
  ["||"],
  ["&&"],
  ["==", "!="],
  ["<", ">", "<=", ">="],
  ["+", "-"],
  ["*", "/", "%"],
  ["**"],
  ["|"],
  ["^"],
  ["&"],
  ["<<", ">>"],
];

export function zshDialect(): Dialect {
  return {
    name: "zsh",
    optionTables: () => ZSH_OPTIONS,
    defaultOptions: startingOptions({}),
    hasBraces: true,
    hasDollarQuotes: true,
    hasTranslatedQuotes: false,
    replacesAmpersand: false,
    firstIndex: 1,
    statusArray: "pipestatus",
    foreignStatusArray: "PIPESTATUS",
    statusVariable: "status",
    keepsStatusArray: true,
    keepsLastStage: true,
    inheritsErrexit: true,
    expandsAliases: true,
    returnExits: true,
    cdReadsStack: true,
    hasPlainEcho: false,
    trapsEndWithFunction: true,
    cdPrints: false,
    sharesFunctions: false,
    scriptShell: "sh",
    abortsOnError: true,
    precedence: LEVELS,
    forksBeforePrefix: true,
    readsOperandsLate: true,
    hasOctal: false,
    createsIntegers: true,
    own: {
      builtinNamed: zshBuiltinNamed,
      addPart,
      addOutput,
      addBraceWord,
      finishField,
      finishText,
      expandSubscript,
      assignments: { assignText, assignElement, assignArray, spliceArray },
      variables: { readVariable, writeSpecial, isSpecial, forgetMatches },
      hasNoglob,
      nullCommand,
      multios: (redirects, shell, frame) => new Multios(redirects, shell, frame),
    },
  };
}
