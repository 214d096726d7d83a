// Corrected commands. Each is analysed, and offered only if the fault is gone.
import type { Invocation } from "@foreshell/analysis";
import {
  analyzeLike,
  deletionsOf,
  stepsTaken,
  type Deletion,
  type Emptiness,
  type Move,
} from "@foreshell/analysis/internal";
import { walk, type Parameter, type Span, type Word } from "@foreshell/lexer";
import { perCheck } from "../../engine/state.js";
import { applyEdits, type Edit } from "../../shared/correction.js";
import { insertion, outlineOf } from "../../shared/outline.js";
import { treeOf } from "../../shared/written.js";
import type { Context } from "../../types.js";

/** `$a` or `${a}`, in code that is a string, such as that of `bash -c`. */
const WRITTEN_PARAMETER = /\$(?:([A-Za-z_]\w*|[1-9])|\{(\w+)(?::?-)?\})/g;
/** Each correction that is tried costs an analysis of the whole command. */
const MOST_TRIALS = 12;
/** For all trials together. So an expensive command gets fewer, but always one. */
const STEPS_FOR_TRIALS = 16_000;

const trials = perCheck(() => ({ count: 0 }));

function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function parametersOf(word: Word): Parameter[] {
  const parts = word.parts.flatMap((part) => (part.kind === "double-quoted" ? part.parts : part));
  return parts.length > 1 ? parts.filter((part) => part.kind === "parameter") : [];
}

/** Whether the parameter is only a part of some word of the invocation, as in `"$a"/*`, or may be. */
export function isPartOfPath(name: string, call: Invocation, context: Context<unknown>): boolean {
  const command = outlineOf(context).commandAt(call.span);
  if (!command || call.program === "cd") return true;
  return command.words.some((word) => word.kind === "word" && parametersOf(word).some((part) => part.name === name));
}

/** Makes `${a:?}` of each `$a` in a span, or of every variable if no name is given. */
function required(span: Span, source: string, name?: string): Edit[] {
  return [...source.slice(span.start, span.end).matchAll(WRITTEN_PARAMETER)].flatMap((match) => {
    const found = match[1] ?? match[2];
    const start = span.start + match.index;
    const isWanted = name === undefined ? found !== "HOME" && found !== "PWD" : found === name;
    return isWanted ? { start, end: start + match[0].length, text: `\${${found}:?}` } : [];
  });
}

/** The parameters of this name, wherever they are expanded. */
function expansionsOf(name: string, context: Context<unknown>): Span[] {
  const spans: Span[] = [];
  walk(treeOf(context), (node) => {
    if ((node.kind === "parameter" || node.kind === "zsh-parameter") && node.name === name) spans.push(node);
  });
  return spans;
}

/** `${a%/}` becomes `${a:?}` only by a command of its own. */
function demandedBefore(name: string, span: Span, context: Context<unknown>): Edit[] {
  const [place] = outlineOf(context).placesOf(span);
  const statement = place?.list[place.at];
  return statement ? [insertion(statement.start, `: "\${${name}:?}"; `)] : [];
}

/** Puts the output in a variable first, so that it can be required. */
function hoisted(substitution: Span, context: Context<unknown>): Edit[] {
  const { source } = context;
  const [place] = outlineOf(context).placesOf(substitution);
  const statement = place?.list[place.at];
  const isInside = (item: Span): boolean => holds(item, substitution);
  const item = statement?.kind === "chain" ? statement.items.find(isInside) : statement;
  if (!item) return [];
  let name = "found";
  while (source.includes(name)) name += "_";
  const assignment = `${name}=${source.slice(substitution.start, substitution.end)}; `;
  const replacement = { start: substitution.start, end: substitution.end, text: `\${${name}:?}` };
  if (item === statement) return [insertion(item.start, assignment), replacement];
  return [insertion(item.start, `{ ${assignment}`), replacement, insertion(item.end, "; }")];
}

function outermostSpan({ span, via }: Invocation): Span {
  const wrapper = via.find((step) => step.kind === "wrapper");
  return wrapper?.kind === "wrapper" && holds(wrapper.invocation.span, span) ? wrapper.invocation.span : span;
}

function* candidates(empty: Emptiness, { by }: Deletion, context: Context<unknown>): Generator<Edit[]> {
  const { source, analysis } = context;
  const span = outermostSpan(by);
  const cd = analysis.invocations.slice(0, by.index).findLast(({ program }) => program === "cd" || program === "pushd");
  if (empty.kind === "variable") {
    yield required(span, source, empty.name);
    const nearest = expansionsOf(empty.name, context).slice(-2).reverse();
    for (const expansion of nearest) yield required(expansion, source, empty.name);
  }
  yield required(span, source);
  if (cd) yield required(cd.span, source);
  if (empty.kind === "variable") yield demandedBefore(empty.name, span, context);
  if (empty.kind === "substitution") yield hoisted(empty.span, context);
}

function faultsIn(deletions: Iterable<Deletion>, count: (deletion: Deletion) => number): number {
  let sum = 0;
  for (const deletion of deletions) sum += count(deletion);
  return sum;
}

/** The first of the corrections after which fewer faults are counted. */
function firstCure(
  corrections: Iterable<Edit[]>,
  count: (deletion: Deletion) => number,
  context: Context<unknown>,
): Edit[] | undefined {
  const most = Math.min(MOST_TRIALS, Math.ceil(STEPS_FOR_TRIALS / stepsTaken(context.analysis)));
  if (trials(context).count >= most) return undefined;
  let before: number | undefined;
  for (const edits of corrections) {
    if (edits.length === 0 || trials(context).count++ >= most) continue;
    before ??= faultsIn(deletionsOf(context.analysis.effects), count);
    const analysis = analyzeLike(context.analysis, applyEdits(context.source, edits));
    const isSound = analysis.gaps.length <= context.analysis.gaps.length;
    if (isSound && faultsIn(deletionsOf(analysis.effects), count) < before) return edits;
  }
  return undefined;
}

/** Makes the shell stop when the value is empty. */
export function requiring(empty: Emptiness, deletion: Deletion, context: Context<unknown>): Edit[] | undefined {
  const count = ({ targets, blanks }: Deletion): number =>
    targets.filter((target) => target.empty?.kind === empty.kind).length +
    blanks.filter(({ tested }) => !tested).length;
  return firstCure(candidates(empty, deletion, context), count, context);
}

/** Makes the delete wait for the success of the `cd`. */
export function heeding({ by: cd }: Move, deletion: Deletion, context: Context<unknown>): Edit[] | undefined {
  const outline = outlineOf(context);
  const [place] = outline.placesOf(cd.span);
  const isLastButOne = place !== undefined && place.at + 2 === place.list.length;
  const joined = isLastButOne ? outline.joined(cd.span, deletion.by.span) : undefined;
  const exits = outline.commandAt(cd.span) ? [insertion(cd.span.end, " || exit")] : [];
  return firstCure([joined ?? [], exits], ({ unheeded }) => unheeded.length, context);
}
