// Text that becomes code at run time: `eval`, `bash -c`, a trap, a script that the command has written.
// Where the text has holes, each is replaced by a placeholder that the lexer reads as part of a word, so the known
// commands around it are still listed. A hole could hold any syntax, so there is a gap as well.
import { parse, walk, type Script, type Span } from "@foreshell/lexer";
import { parseLean } from "@foreshell/lexer/internal";
import { BYTES, STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { FREE_NODES, LONGEST_COMMAND, LONGEST_SOURCE, MOST_STEPS } from "../limits.js";
import type { Shell } from "../state/shell.js";
import { noteText, type ParsedText } from "../texts.js";
import type { Hole, Invocation, Value } from "../types.js";
import { describeHole } from "../values/describe.js";
import { fromPieces, known, lengthOf, isAssumed, marksOf, piecesOf, showValue } from "../values/value.js";
import { withAborted } from "./aborts.js";
import { frameWith, type Code, type Frame, type Outcome } from "./frame.js";
import { settle } from "./outcome.js";
import { runList } from "./statements.js";
import { unanalysed } from "./unanalysed.js";

const MOST_NODES_PER_CHARACTER = 3;
/** Even the largest tree leaves a third of the steps. */
const MOST_STEPS_FOR_TREE = (MOST_STEPS * 2) / 3;
/** Code is looked for in a span of the source only if that takes about as long as parsing it. */
const SEARCHED_PER_CHARACTER = 4;
const ALWAYS_SEARCHED = 4096;

const FIRST_PLACEHOLDER = 0xf700;
const PLACEHOLDER = /([\uF700-\uF7FF])/;

export function restoreHoles(text: string, { holes }: Code): Value {
  if (!holes) return known(text);
  return fromPieces(
    text
      .split(PLACEHOLDER)
      .map((piece, at) => (at % 2 === 0 ? piece : (holes[piece.charCodeAt(0) - FIRST_PLACEHOLDER] ?? piece))),
  );
}

/** Points into the source if the code stands there letter for letter, and else at the command that runs it. */
function locator(text: string, value: Value, carrier: Span, frame: Frame): Code["locate"] {
  const heredocs = marksOf(value).flatMap((mark) => (mark.kind === "heredoc" ? mark.span : []));
  const wanted = text.trimEnd();
  for (const { start, end } of [...heredocs, carrier]) {
    const worthSearching = end - start < SEARCHED_PER_CHARACTER * wanted.length + ALWAYS_SEARCHED;
    const found = worthSearching ? frame.run.source.slice(start, end).indexOf(wanted) : -1;
    const place = (offset: number): number => start + found + Math.min(offset, wanted.length);
    if (found >= 0) return (span) => ({ start: place(span.start), end: place(span.end) });
  }
  return () => carrier;
}

/** A very large tree shares the heap with what is made from it, so it leaves fewer steps. */
function chargeForTree(script: Script): void {
  if (script.end < FREE_NODES / MOST_NODES_PER_CHARACTER) return;
  let nodes = 0;
  walk(script, () => void nodes++);
  if (nodes > FREE_NODES) charge(Math.min(STEPS.treeNode * (nodes - FREE_NODES), MOST_STEPS_FOR_TREE));
}

/** After an error in an expansion, bash goes on with the next line that starts a command of the text. */
function runLines(statements: Script["statements"], shell: Shell, frame: Frame): Outcome {
  const { process, code } = frame;
  if (process.dialect.abortsOnError) return runList(statements, shell, frame);
  const before = process.aborts?.length ?? 0;
  return runList(statements, shell, frame, (outcome, index) => {
    if (!process.aborts || process.aborts.length <= before) return outcome;
    const next = statements[index + 1];
    const endsLine = !next || code.text.slice(statements[index]?.end, next.start).includes("\n");
    return endsLine ? withAborted(outcome, process.aborts.splice(before), frame) : outcome;
  });
}

/** zsh parses a "string" (`-c`, `eval`) whole before it runs any of it, and a "script" line by line. */
export type CodeForm = "string" | "script";

/** The whole lines that zsh has run when it comes to the syntax error at `offset`. */
function linesBefore(text: string, offset: number, { run }: Frame): Script["statements"] {
  let end = text.lastIndexOf("\n", offset - 1);
  while (end > 0 && run.budget.spend(BYTES.parsedCharacter * end)) {
    charge(STEPS.parsedCharacter * end);
    const { script, errors } = parse(text.slice(0, end), { shell: "zsh" });
    if (!errors[0]) return script.statements;
    end = text.lastIndexOf("\n", Math.min(errors[0].start, end) - 1);
  }
  return [];
}

/** Parses and follows a text. The lines before a syntax error run, except in a string of zsh. */
export function runText(
  code: Code,
  shell: Shell,
  outer: Frame,
  writer: Invocation | undefined,
  form: CodeForm = "string",
): Outcome {
  const frame = outer.code === code ? outer : frameWith(outer, { code });
  const isZsh = frame.process.dialect.name === "zsh";
  const language = isZsh ? "zsh" : "bash";
  const read = code.text.length > LONGEST_COMMAND ? parseLean : parse;
  const parsed = read(code.text, { shell: language, sizeLimit: frame.run.watch?.sizeLimit });
  const { script, errors } = parsed;
  const { via, remote } = frame;
  const text: ParsedText = { code, parsed, shell: language, via, remote, leavesBeforeError: false };
  noteText(frame.run.texts, text);
  chargeForTree(script);
  const error = errors[0];
  const hasLostLines = error && isZsh && form === "script" && script.statements.length === 0;
  const statements = hasLostLines ? linesBefore(code.text, error.start, frame) : script.statements;
  const outcome = runLines(statements, shell, frame);
  if (!error) return outcome;
  const start = statements.at(-1)?.end ?? 0;
  const skipped = code.text.slice(start);
  const span = { start: start + (skipped.length - skipped.trimStart().length), end: code.text.length };
  frame.run.gap(
    error.code.endsWith("-limit") ? "limit" : "syntax",
    error.message,
    code.locate(span),
    skipped.trimStart(),
  );
  const state = settle(outcome, frame);
  text.leavesBeforeError = !state;
  return state ? unanalysed("code with a syntax error", state, writer) : outcome;
}

/** When no more may be repeated, there is still room for code that the source spells out: `bash -c 'make'`. */
function affordsCode(value: Value, { span }: Invocation, { run }: Frame): boolean {
  const length = lengthOf(value);
  if (length > LONGEST_SOURCE) return false;
  if (!run.budget.exhausted && run.budget.spend(BYTES.parsedCharacter * length)) return true;
  const isSpelledOut = length <= span.end - span.start || marksOf(value).some(({ kind }) => kind === "heredoc");
  return isSpelledOut && run.budget.spendOnNested(length);
}

/** Runs a value as code in this shell, on behalf of `carrier`. */
export function runCode(
  value: Value,
  carrier: Invocation,
  shell: Shell,
  frame: Frame,
  form: CodeForm = "string",
): Outcome {
  const { run } = frame;
  const runner = carrier.program ?? "it";
  if (!affordsCode(value, carrier, frame)) {
    run.gap(
      "limit",
      `the code that ${runner} runs is past the limit on steps and size`,
      carrier.span,
      showValue(value),
    );
    return unanalysed("code past a limit", shell, carrier);
  }
  charge(STEPS.parsedCharacter * lengthOf(value));
  const holes: Hole[] = [];
  const text = piecesOf(value)
    .map((piece) =>
      typeof piece === "string" ? piece : String.fromCharCode(FIRST_PLACEHOLDER + holes.push(piece) - 1),
    )
    .join("");
  const first = holes[0];
  if (first)
    run.gap("unknown-code", `${runner} runs code that holds ${describeHole(first)}`, carrier.span, showValue(value));
  else if (isAssumed(value)) {
    run.gap("unknown-code", `${runner} runs other code if an earlier command fails`, carrier.span, "");
  }
  const confusable = first && piecesOf(value).some((piece) => typeof piece === "string" && PLACEHOLDER.test(piece));
  if (confusable || (first && text.trim().length === 1)) return unanalysed(runner, shell, carrier);
  const code: Code = { text, locate: locator(text, value, carrier.span, frame), holes: first ? holes : undefined };
  // Nested code takes the stack of a second command.
  run.depth++;
  const outcome = runText(code, shell, frame, carrier, form);
  run.depth--;
  const state = first && settle(outcome, frame);
  return first ? unanalysed(runner, state ?? shell, carrier) : outcome;
}
