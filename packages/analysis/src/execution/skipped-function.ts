// A call that is not followed may have done anything to files and variables. Its text can still show that it leaves the
// directory and the options alone, without which little could be said of the commands after it.
import { walk, type CompoundCommand, type Node, type SimpleCommand } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { builtinNamed } from "../builtins/table.js";
import { charge } from "../current.js";
import type { Meaning, Shell } from "../state/shell.js";
import type { Frame, Outcome } from "./frame.js";
import { unanalysed } from "./unanalysed.js";

/** The builtins that change neither, and run no other code. */
const STAYING = `: true false test [ let echo printf print pwd declare typeset local export readonly integer unset shift
  read mapfile readarray getopts exit return break continue wait type kill`.split(/\s+/);
const OWN_PROCESS: readonly Node["kind"][] = ["subshell", "substitution", "background"];

function nameOf({ words: [first] }: SimpleCommand): string | undefined {
  const [only, ...more] = first?.kind === "word" ? first.parts : [];
  return only?.kind === "literal" && more.length === 0 ? only.text : undefined;
}

/** The names that a body runs in its own shell. Undefined stands for one that is not written out. */
function namesIn(body: CompoundCommand): Set<string | undefined> {
  const names = new Set<string | undefined>();
  walk(body, (node) => {
    if (node.kind === "simple" && node.words.length > 0) names.add(nameOf(node));
    return !OWN_PROCESS.includes(node.kind);
  });
  return names;
}

function staysPut(meaning: Meaning, shell: Shell, { run, process }: Frame): boolean {
  // A set's iterator also visits what is added on the way.
  const reached = new Set([meaning]);
  for (const { body, code } of reached) {
    if (!body || code?.holes) return false;
    const names = run.namesRun?.get(body) ?? namesIn(body);
    (run.namesRun ??= new Map()).set(body, names);
    charge(STEPS.word * names.size);
    for (const name of names) {
      if (name === undefined) return false;
      const meanings = shell.functions.get(name);
      for (const other of meanings ?? []) reached.add(other);
      if (!meanings && builtinNamed(name, process.dialect) && !STAYING.includes(name)) return false;
    }
  }
  return true;
}

export function skipFunction(meaning: Meaning, shell: Shell, frame: Frame): Outcome {
  const { cwd, directories, possibleOptions } = shell;
  const outcome = unanalysed("code past a limit", shell, undefined);
  if (staysPut(meaning, shell, frame)) Object.assign(shell, { cwd, directories, possibleOptions });
  return outcome;
}
