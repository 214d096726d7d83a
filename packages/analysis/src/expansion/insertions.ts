// Marks on the expansions that a writer may have meant as text: "run `make`", "it costs $40".
import type { Parameter, Substitution, WordPart } from "@foreshell/lexer";
import type { Value, Via } from "../types.js";
import { EMPTY, withMarks } from "../values/value.js";
import type { Fields } from "./fields.js";
import { captureOutput } from "./substitution.js";
import type { Expander, Quoting } from "./words.js";

interface Place {
  readonly parts: readonly WordPart[];
  readonly index: number;
  readonly quoting: Quoting;
}

const POSITION = /^\d+$/;
/** What follows the parameter in `$40` or `$0.25`. */
const MORE_DIGITS = /^[.,]?\d/;

function isAlone(parts: readonly WordPart[], part: WordPart): boolean {
  return (
    parts.length <= 3 &&
    parts.every((other) => other === part || (other.kind === "literal" && other.text.trim() === ""))
  );
}

export function captureBackticks(part: Substitution, { parts, index, quoting }: Place, expander: Expander): Value {
  const { code, run } = expander.frame;
  const from = run.invocations.length;
  const output = captureOutput(part, expander);
  const runs = { from, to: run.invocations.length };
  const span = code.locate(part);
  const command = code.text.slice(part.start + 1, part.end - 1);
  const within = quoting === "operand" ? "word" : quoting;
  const backticks = { kind: "backticks", span, command, within, alone: isAlone(parts, part) } as const;
  run.hasInsertions = true;
  return withMarks(output, [{ kind: "insertion", span, parts, index, backticks, runs }]);
}

/** A function or a script is written to take arguments, even if this call gives it none. */
function takesArguments({ kind }: Via): boolean {
  return kind === "function" || kind === "shell" || kind === "eval";
}

/** The command itself has no arguments, so its `$4` is nothing and its `$0` is the name of the shell. */
export function markMissingArgument(part: Parameter, place: Place, fields: Fields, { shell, frame }: Expander): void {
  const { parts, index, quoting } = place;
  const isQuoted = quoting === "double-quotes" || quoting === "heredoc";
  if (!isQuoted || part.braced || !POSITION.test(part.name)) return;
  const next = parts[index + 1];
  const isAmount = part.name.length > 1 || (next?.kind === "literal" && MORE_DIGITS.test(next.text));
  if (shell.positional.length > 0 || (!isAmount && frame.via.some(takesArguments))) return;
  const span = frame.code.locate(part);
  const runs = { from: 0, to: 0 };
  frame.run.hasInsertions = true;
  fields.addQuoted(withMarks(EMPTY, [{ kind: "insertion", span, parts, index, backticks: undefined, runs }]));
}
