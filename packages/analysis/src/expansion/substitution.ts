import { walk, type Redirect, type Substitution } from "@foreshell/lexer";
import { mayAbort } from "../execution/aborts.js";
import { through, type Frame, type Outcome } from "../execution/frame.js";
import { runAside, runConcurrently } from "../execution/processes.js";
import { withRedirects } from "../execution/redirects.js";
import { runList } from "../execution/statements.js";
import { descriptorAt, withDescriptor } from "../state/descriptors.js";
import { OPTIONS, type Shell } from "../state/shell.js";
import { readAll, send } from "../state/streams.js";
import type { Hole, Value } from "../types.js";
import {
  computed,
  concat,
  EMPTY,
  fromPieces,
  lengthOf,
  marksOf,
  piecesOf,
  trimNewlines,
  withMarks,
} from "../values/value.js";
import { outputWithNul } from "../zsh/nul.js";
import type { Expander } from "./words.js";

/** The redirect of `$(< file)`, which prints the file. */
function loneInput({ body }: Substitution): Redirect | undefined {
  const only = body.length === 1 ? body[0] : undefined;
  if (only?.kind !== "simple" || only.words.length + only.assignments.length > 0 || only.redirects.length !== 1)
    return undefined;
  const redirect = only.redirects[0];
  return redirect?.operator === "<" && (redirect.descriptor ?? 0) === 0 ? redirect : undefined;
}

function runBody(part: Substitution, shell: Shell, frame: Frame): Outcome {
  const input = loneInput(part);
  if (!input) return runList(part.body, shell, frame);
  return withRedirects([input], shell, frame, () => {
    send(shell, descriptorAt(shell.descriptors, 1), readAll(shell, descriptorAt(shell.descriptors, 0)), {
      writer: undefined,
    });
    return { ok: shell, fail: undefined };
  });
}

/** bash 5.2.15 prints the body and parses it again, and after a heredoc it loses a `;`: `$({ cat <<E … }; b)`. */
function mayBeMisread(part: Substitution, { code, process, run }: Frame): boolean {
  const isOneCommand = part.body.length === 1 && part.body[0]?.kind === "simple";
  if (process.dialect.name !== "bash" || isOneCommand || !run.budget.spend(part.end - part.start)) return false;
  const text = code.text.slice(part.start, part.end);
  if (!text.includes("<<") || !text.includes(";")) return false;
  let hasHeredoc = false;
  walk(part, (node) => void (hasHeredoc ||= node.kind === "heredoc"));
  return hasHeredoc;
}

/** Runs the body in a subshell, and gives all that it prints. */
export function outputOf(
  part: Substitution,
  kind: "captured" | "pipe",
  shell: Shell,
  frame: Frame,
): { text: Value; mayFail: boolean } {
  const key = frame.run.newStream();
  shell.streams = shell.streams.set(key, EMPTY);
  const { mayFail } = runAside(shell, frame, (child, inner) => {
    child.descriptors = withDescriptor(child.descriptors, 1, { kind, key });
    // bash, unlike other shells, turns `set -e` off inside `$(…)`.
    if (kind === "captured" && !frame.process.dialect.inheritsErrexit) {
      if (!(child.options & OPTIONS.inherit_errexit)) child.options &= ~OPTIONS.errexit;
      if (!(child.possibleOptions & OPTIONS.inherit_errexit)) child.possibleOptions &= ~OPTIONS.errexit;
    }
    return runBody(part, child, inner);
  });
  let text = shell.streams.get(key) ?? EMPTY;
  shell.streams = shell.streams.set(key, undefined);
  frame.run.closeStream(key);
  if (part.broken) {
    const skipped = frame.code.text.slice(part.body.at(-1)?.end ?? part.start, part.end);
    frame.run.gap("syntax", "this substitution has a syntax error", frame.code.locate(part), skipped);
    text = concat(text, computed("a substitution with a syntax error"));
  }
  return { text, mayFail: mayFail || part.broken };
}

export function captureOutput(part: Substitution, expander: Expander): Value {
  const { shell, frame } = expander;
  const inner = through(frame, { kind: part.opener === "`" ? "backticks" : "substitution" }, { asking: expander.asks });
  if (mayBeMisread(part, frame)) mayAbort(shell, frame);
  const { stages } = shell;
  const from = frame.run.invocations.length;
  const { text, mayFail } = outputOf(part, "captured", shell, inner);
  shell.stages = stages;
  expander.substitutionMayFail = mayFail;
  if (!frame.run.budget.spend(lengthOf(text))) return frame.run.tooLarge(frame.code.locate(part));
  const withNul = frame.process.dialect.own && outputWithNul(text);
  if (withNul) return withNul;
  // A variable cannot hold a NUL, so bash drops them.
  const pieces = piecesOf(text).map((piece) => (typeof piece === "string" ? piece.replaceAll("\0", "") : piece));
  const output = trimNewlines(withMarks(fromPieces(pieces), marksOf(text)));
  return frame.run.precautions.noteCapture(output, frame.code.locate(part), from);
}

/** Gives the path that stands for the pipe. */
export function substituteProcess(part: Substitution, { shell, frame }: Expander): Value {
  const inner = through(frame, { kind: "process-substitution" }, { asking: false });
  const { last, stages } = shell;
  let text: Value = computed("what is written to a process substitution");
  if (part.opener === "<(") text = outputOf(part, "pipe", shell, inner).text;
  const path = computed("process substitution", text);
  const key = `<${(path.pieces[0] as Hole).id}`;
  shell.streams = shell.streams.set(key, text);
  if (part.opener === ">(") {
    runConcurrently(shell, inner, (child, job) => {
      child.descriptors = withDescriptor(child.descriptors, 0, { kind: "pipe", key });
      return runList(part.body, child, job);
    });
  }
  Object.assign(shell, { last, stages });
  return path;
}
