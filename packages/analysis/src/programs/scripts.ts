// Scripts and targets that a project names itself. Their names are all there is to go by.
import type { Value } from "../types.js";
import { baseName } from "../values/path.js";
import { textOf } from "../values/value.js";
import type { Step } from "./description.js";

/** `test:unit`, `type-check`, `run_tests.sh`, `assembleDebug`. */
const NAMED_FOR_A_VERDICT =
  /(^|[-_:.])(tests?|spec|e2e|build|compile|assemble|lint|vet|check|typecheck|verify|validate|ci)($|[-_:.A-Z])/;

export function stepOfName(name: string | undefined): Step | undefined {
  return name !== undefined && NAMED_FOR_A_VERDICT.test(name) ? "check" : undefined;
}

/** The kind of step that a script is, given its name and arguments. */
export function stepOfScript([script, ...words]: readonly Value[]): Step | undefined {
  const explains = words.some((word) => textOf(word) === "--help" || textOf(word) === "--version");
  return script && !explains ? stepOfName(baseName(script)) : undefined;
}
