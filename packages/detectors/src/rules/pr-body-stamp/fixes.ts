// The commands that the fixes offer.
import type { Invocation } from "@foreshell/analysis";
import { quote } from "@foreshell/lexer";
import { correction } from "../../shared/correction.js";
import { fromDirectory } from "../../shared/directory.js";
import { assignmentsOf, tokenReminder } from "../../shared/gh-lookup.js";
import { spanOfArgument } from "../../shared/argument-span.js";
import { remedy } from "../../shared/wording.js";
import type { Context, Query } from "../../types.js";
import type { Edit } from "./edit.js";

/** Offers the command that saves the live description. */
export function fetching(prose: string, { argv, cwd, env }: Query, { analysis }: Context<unknown>): string {
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const words = argv.toSpliced(end, 0, "--jq", ".body").map(quote);
  const command = `${[...assignmentsOf(env), ...words].join(" ")} > pr-body.md`;
  return remedy(`${prose}${tokenReminder(env)}:`, fromDirectory(cwd, command, analysis));
}

/** `$'a\nb'`, which stays on one line. */
function quoteLines(text: string): string {
  return `$'${text.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n")}'`;
}

/** The whole command with `ending` added to the description, if that is given in an argument. */
export function restoring(
  call: Invocation,
  { body }: Edit,
  ending: string,
  context: Context<unknown>,
): string | undefined {
  const span = body.argument && spanOfArgument(call, body.argument);
  if (!span) return undefined;
  const edit = { start: span.end, end: span.end, text: quoteLines(ending) };
  return correction("Keep each such line, exactly as it is:", context.source, [edit]);
}
