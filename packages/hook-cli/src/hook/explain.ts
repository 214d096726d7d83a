// A hook in another language runs `explain --json` before every command, so that starts from the hook's bundle too.
// The build finds none of it needed by the hook, and leaves it to be compiled on use.
import { run } from "../cli/commands/explain.js";
import { failWith } from "../cli/failure.js";

export function explain(words: readonly string[]): Promise<number> {
  return run(words).catch((error: unknown) => failWith("foreshell explain", error));
}
