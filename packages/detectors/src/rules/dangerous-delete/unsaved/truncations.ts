// A file that is emptied before the same command has read it: `jq . f > f`, `sort f | tee f`.
import type { Effect, Invocation, Value } from "@foreshell/analysis";
import { keyOf, knownPrefix, readingOf, splits, textOf } from "@foreshell/analysis/internal";
import type { Node, Span } from "@foreshell/lexer";
import { perCheck } from "../../../engine/state.js";
import { correction, type Edit } from "../../../shared/correction.js";
import { insertion } from "../../../shared/outline.js";
import { mention } from "../../../shared/wording.js";
import { commandOf, nodesOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { effectsOf, pathsTouched, showPath } from "./places.js";
import { holds, operatorBefore, outwardsFrom, PIPEFAIL, wordOf } from "./syntax.js";

const TRUNCATING = [">", ">|", "&>"];
/** They add a heading, and so do not make the file a log that a later step may mean to read. */
const PRINTS_TEXT = ["echo", "printf", "print", "cat"];
/** `a.json`, but not `build`. */
const HAS_EXTENSION = /[^/.]\.[A-Za-z]\w*$/;
/** How far back from the stage that writes the stages of its pipeline are looked for. */
const MOST_STEPS_BACK = 64;

interface Truncation {
  readonly path: Value;
  readonly reader: Invocation | undefined;
  /** Like the reader, undefined for the redirects of a loop or a group. */
  readonly writer?: Invocation;
  readonly span: Span;
  readonly tee?: { readonly call: Invocation; readonly file: Value };
}

const redirectsByStart = perCheck(
  (context) => new Map(nodesOf(context).flatMap((node) => (node.kind === "redirect" ? [[node.start, node]] : []))),
);

/** A formatter or an interpreter is not analysed, but the file that ends `prettier a.js` is its input. */
function likelyInput(call: Invocation): Value[] {
  const reading = readingOf(call);
  const [before, last] = call.argv.slice(-2);
  if (!reading || !before || !last || reading.line.command !== "" || reading.line.described.program.subcommands)
    return [];
  const isOpaque = reading.actions.length > 0 && reading.actions.every((action) => action.do === "unknown");
  const isOptionValue = knownPrefix(before).startsWith("-") && !reading.line.operands.includes(last);
  return isOpaque && !isOptionValue && (!last.known || HAS_EXTENSION.test(last.text)) ? [last] : [];
}

function reads(call: Invocation, path: Value, context: Context<unknown>): boolean {
  if (call.remote) return false;
  const named = likelyInput(call);
  // An effect has lost which one of a loop's items it is on, and the word has not.
  for (const action of path.known ? [] : (readingOf(call)?.actions ?? [])) {
    if (action.do === "enter") break;
    if (action.do === "read") named.push(action.path);
    if (action.do === "concatenate") named.push(...action.files);
  }
  const paths = [...pathsTouched(call, "read", context), ...named.map((word) => call.resolve(word))];
  const key = keyOf(path);
  return paths.some((each) => keyOf(each) === key);
}

/** In `< "$f" > "$f"` both effects are on any of a loop's items. That the input is empty shows it to be the same one. */
function emptiesOwnInput(call: Invocation, context: Context<unknown>): boolean {
  if (textOf(call.stdin) !== "") return false;
  const ofRedirects = effectsOf(call, context).filter(({ span }) => redirectsByStart(context).has(span.start));
  const [input, output] = ["read", "write"].map((wanted) => ofRedirects.find(({ op }) => op === wanted)?.path);
  return input !== undefined && output !== undefined && keyOf(input) === keyOf(output);
}

/** The invocation itself, or one in an earlier stage of its pipeline, that reads the file. */
function readerOf(writer: Invocation, path: Value, context: Context<unknown>): Invocation | undefined {
  if (reads(writer, path, context) || emptiesOwnInput(writer, context)) return writer;
  if (writer.stdin === undefined) return undefined;
  const { invocations } = context.analysis;
  for (let index = writer.index - 1; index >= Math.max(0, writer.index - MOST_STEPS_BACK); index--) {
    const call = invocations[index] as Invocation;
    const isWrapper = writer.via.some((step) => "invocation" in step && step.invocation === call);
    if (call.stdout.kind !== "pipe" && call.stdout.kind !== "captured" && !isWrapper) return undefined;
    if (call.stdout.kind === "pipe" && reads(call, path, context) && isPipedTo(call, writer, context)) return call;
  }
  return undefined;
}

function isPipedTo(reader: Invocation, writer: Invocation, context: Context<unknown>): boolean {
  const { status } = reader;
  const pipeline = status.kind === "hidden" ? status.span : status.pipefail?.span;
  if (pipeline) return holds(pipeline, writer.span);
  const nodes = outwardsFrom(commandOf(reader, context), context);
  return nodes.some((node) => node.kind === "pipeline" && holds(node, writer.span));
}

function byRedirects(context: Context<unknown>): Truncation[] {
  const found: Truncation[] = [];
  const { invocations, effects } = context.analysis;
  /** In `{ make; grep error log; } > log`, the file is read for what has been written to it. */
  let log: string | undefined;
  for (const call of invocations) {
    const { stdout } = call;
    if (stdout.kind !== "file" || stdout.append || call.remote || knownPrefix(stdout.path).startsWith("/dev/"))
      continue;
    const { path } = stdout;
    const isOwn = pathsTouched(call, "write", context).length > 0 || call.via.some(({ kind }) => kind === "wrapper");
    const reader = isOwn || log !== keyOf(path) ? readerOf(call, path, context) : undefined;
    if (reader) found.push({ path, reader, writer: call, span: call.span });
    else if (!isOwn && !PRINTS_TEXT.includes(call.program ?? "")) log = keyOf(path);
  }
  // `while read line; do …; done < f > f`
  for (const [at, effect] of effects.entries()) {
    const path = effect.by === undefined ? emptiedBeside(effect, effects[at + 1], context) : undefined;
    if (path) found.push({ path, reader: undefined, span: effect.span });
  }
  return found;
}

function emptiedBeside(one: Effect, other: Effect | undefined, context: Context<unknown>): Value | undefined {
  if (!one.path || !other?.path || other.by || one.op === other.op || keyOf(one.path) !== keyOf(other.path))
    return undefined;
  const [read, write] = one.op === "read" ? [one, other] : [other, one];
  const [input, output] = [read, write].map(({ span }) => redirectsByStart(context).get(span.start));
  if (!input || !output || !TRUNCATING.includes(output.operator)) return undefined;
  const owner = outwardsFrom(output, context)[1];
  return owner && "redirects" in owner && owner.redirects.includes(input) ? one.path : undefined;
}

function byTee(call: Invocation, context: Context<unknown>): Truncation[] {
  if (call.stdin === undefined || call.remote) return [];
  const files = readingOf(call)?.actions.flatMap((action) =>
    action.do === "tee" && !action.append ? action.files : [],
  );
  return (files ?? []).flatMap((file) => {
    const path = call.resolve(file);
    const reader = splits(file) ? undefined : readerOf(call, path, context);
    return reader ? [{ path, reader, writer: call, span: call.span, tee: { call, file } }] : [];
  });
}

/** The word that names the output, and the command that it belongs to. */
function outputOf(
  { span, tee }: Truncation,
  start: Node | undefined,
  context: Context<unknown>,
): [Span, Node] | undefined {
  if (tee) {
    const word = tee.call.via.some(({ kind }) => kind === "wrapper") ? undefined : wordOf(tee.call, tee.file, context);
    return word && start && [word, start];
  }
  for (const node of outwardsFrom(start ?? redirectsByStart(context).get(span.start), context)) {
    const redirects = "redirects" in node ? node.redirects : [];
    const output = redirects.findLast(
      ({ operator, descriptor }) => TRUNCATING.includes(operator) && (descriptor ?? 1) === 1,
    );
    if (output) return [output.target, node];
  }
  return undefined;
}

/** `cp` keeps the file's mode and its links, as the redirect would have, and `mv` does not. */
function throughOtherFile(truncation: Truncation, context: Context<unknown>): Edit[] | undefined {
  const { writer } = truncation;
  const start = writer && commandOf(writer, context);
  const [word, command] = (writer && !start ? undefined : outputOf(truncation, start, context)) ?? [];
  if (!word || !command) return undefined;
  const [, parent, grandparent] = outwardsFrom(command, context);
  const [item, around] = parent?.kind === "pipeline" ? [parent, grandparent] : [command, parent];
  const file = context.source.slice(word.start, word.end);
  const putBack = ` && cp ${file}.tmp ${file} && rm ${file}.tmp`;
  const needsGroup = operatorBefore(item, around) === "||";
  return [
    ...(item === command ? [] : [PIPEFAIL]),
    ...(needsGroup ? [insertion(item.start, "{ ")] : []),
    insertion(word.end, ".tmp"),
    insertion(item.end, needsGroup ? `${putBack}; }` : putBack),
  ];
}

export function checkTruncations(context: Context<unknown>): void {
  const { invocations } = context.analysis;
  const found = [...byRedirects(context), ...invocations.flatMap((call) => byTee(call, context))];
  // A loop or a wrapper gives the same fault several times.
  const bySite = new Map(found.toReversed().map((each) => [each.span.end, each]));
  for (const truncation of [...bySite.values()].reverse()) {
    const { path, reader, span, tee } = truncation;
    const from = reader ?? invocations[0];
    if (!from) continue;
    const edits = throughOtherFile(truncation, context);
    const emptier = tee ? "`tee` can empty" : "The redirect empties";
    const advice = "Write to another file, and put that in its place afterwards";
    context.report({
      span,
      message: `${emptier} ${showPath(path, from)} before ${reader ? mention(reader.argv) : "the command"} has read it, so its contents are lost.`,
      fix: edits ? correction(`${advice}:`, context.source, edits) : `${advice}.`,
    });
  }
}
