import type { Analysis } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";

/** A command for a fix, which goes to `directory` first unless the call starts there. */
export function fromDirectory(directory: string | undefined, command: string, { invocations }: Analysis): string {
  const isElsewhere = directory !== undefined && directory !== textOf(invocations[0]?.cwd);
  return isElsewhere ? `cd ${quote(directory)} && ${command}` : command;
}
