// Programs that read text and print text.
import type { Catalogue, Program } from "../description.js";
import { awk } from "./awk.js";
import { COMPARERS } from "./compare.js";
import { EDITORS } from "./editors.js";
import { ENCODINGS } from "./encodings.js";
import { cat, seq, tee } from "./exact.js";
import { FILTERS } from "./filters.js";
import { sed } from "./sed.js";
import { SMALL_TOOLS } from "./small.js";
import { STRUCTURED } from "./structured.js";

/** A GNU tool as Homebrew names it. */
function gnu(describe: (() => Program) | undefined): Program {
  return { ...describe?.(), bsd: undefined };
}

export const TEXT: Catalogue = {
  ...FILTERS,
  ...ENCODINGS,
  ...COMPARERS,
  ...SMALL_TOOLS,
  ...STRUCTURED,
  ...EDITORS,
  cat,
  tee,
  seq,
  sed,
  awk,
  gawk: awk,
  mawk: awk,
  nawk: awk,
  gsed: () => gnu(sed),
  gcat: () => gnu(cat),
  ghead: () => gnu(FILTERS.head),
  gtail: () => gnu(FILTERS.tail),
  gsort: () => gnu(FILTERS.sort),
  gcut: () => gnu(FILTERS.cut),
  gwc: () => gnu(FILTERS.wc),
  gtac: () => gnu(FILTERS.tac),
  gshuf: () => gnu(FILTERS.shuf),
};
