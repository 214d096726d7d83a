// Scripts and targets that a project names itself. Their names are all there is to go by.
import type { Value } from "../types.js";
import { baseName } from "../values/path.js";
import { textOf } from "../values/value.js";
import type { Step } from "./description.js";

/** `test:unit`, `type-check`, `run_tests.sh`, `assembleDebug`. */
const NAMED_FOR_A_VERDICT =
  /(^|[-_:.])(tests?|spec|e2e|build|compile|assemble|lint|vet|check|typecheck|verify|validate|ci)($|[-_:.A-Z])/;
/** `dev`, `serve`, `test:watch`, `docs:dev`. But `build:dev` builds. */
const NAMED_FOR_A_SERVER = /^(dev|serve|start|preview|watch|storybook)$|:(watch|serve)$|^(start|docs):dev$/;

export function stepOfName(name: string | undefined): Step | undefined {
  return name !== undefined && NAMED_FOR_A_VERDICT.test(name) ? "check" : undefined;
}

export function asksForHelp(words: readonly Value[]): boolean {
  return words.some((word) => textOf(word) === "--help" || textOf(word) === "--version");
}

/** The kind of step that a script is, given its name and arguments. */
export function stepOfScript([script, ...words]: readonly Value[]): Step | undefined {
  const name = script && baseName(script);
  if (name === undefined || asksForHelp(words)) return undefined;
  return NAMED_FOR_A_SERVER.test(name) ? "server" : stepOfName(name);
}
