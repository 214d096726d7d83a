import { builtinAsProgram } from "../builtins/table.js";
import type { Behaviour, Call, Outcome } from "../execution/frame.js";
import { runFind } from "../wrappers/find.js";
import { launch } from "../wrappers/launch.js";
import { launchOf } from "../wrappers/table.js";
import { runXargs } from "../wrappers/xargs.js";
import { copy, link, make, mktemp, overwrite, rm } from "./files.js";
import { runOpaque } from "./opaque.js";
import { readerTraits } from "./readers.js";
import { isShell, runShell, runWrittenScript } from "./scripts.js";
import { sed } from "./sed.js";
import { basename, cat, dirname, seq, tee } from "./text.js";

let modelled: ReadonlyMap<string, Behaviour> | undefined;

/** Runs a program by what the table of readers says of it. */
export function runByTraits(call: Call): Outcome {
  const { traits, outputs } = readerTraits(call.name, call.words);
  for (const output of outputs) overwrite(call, output);
  return runOpaque(call, traits);
}

export function runProgram(call: Call): Outcome {
  const script = runWrittenScript(call);
  if (script) return script;
  const { name } = call;
  modelled ??= new Map(
    Object.entries({
      cat,
      tee,
      cp: copy,
      mv: copy,
      rm,
      ln: link,
      mkdir: make,
      touch: make,
      mktemp,
      sed,
      gsed: sed,
      basename,
      dirname,
      seq,
      xargs: runXargs,
      find: runFind,
    }),
  );
  const behaviour = modelled.get(name) ?? builtinAsProgram(name);
  if (behaviour) return behaviour(call);
  if (isShell(name)) return runShell(call);
  const launched = launchOf(call);
  return launched ? launch(call, launched) : runByTraits(call);
}
