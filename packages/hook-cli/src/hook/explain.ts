// A hook in another language runs `explain --json` before every command, so that starts from the hook's bundle too.
import { run } from "../cli/commands/explain.js";
import { failWith } from "../cli/failure.js";

export function explain(words: readonly string[]): Promise<number> {
  return run(words).catch((error: unknown) => failWith("foreshell explain", error));
}
