import { tableOf } from "../state/descriptors.js";
import { forgetShell, type Shell } from "../state/shell.js";
import { consume, send } from "../state/streams.js";
import type { Invocation } from "../types.js";
import { computed } from "../values/value.js";
import { asked, type Outcome } from "./frame.js";

/** The effect of code that was not followed, outside its own process: it may read, print and write anything. */
export function touchEverything(cause: string, shell: Shell, writer: Invocation | undefined): void {
  for (const [number, descriptor] of tableOf(shell.descriptors)) {
    if (descriptor.kind === "caller") continue;
    if (number !== 1 && number !== 2) consume(shell, descriptor);
    if (number !== 0) send(shell, descriptor, computed(cause), { writer });
  }
  shell.files = shell.files.changeAnything({ writer });
}

/** The same for code that runs in this very shell, and so may set any variable or change directory too. */
export function unanalysed(cause: string, shell: Shell, writer: Invocation | undefined): Outcome {
  touchEverything(cause, shell, writer);
  forgetShell(shell, cause);
  return asked(shell);
}
