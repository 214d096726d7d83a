import type { Invocation, Value } from "@foreshell/analysis";
import type { Span } from "@foreshell/lexer";

/** Where an argument is written, for a fix that suits one run of the command on this machine and may not suit another. */
export function spanOfArgument(call: Invocation, argument: Value): Span | undefined {
  const mayRunAgain = call.via.some(({ kind }) => kind === "loop" || kind === "function");
  return call.remote || mayRunAgain ? undefined : call.spanOf(argument);
}
