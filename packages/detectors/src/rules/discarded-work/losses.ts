// Goes through the command's steps with the files as they are now, and finds the content that nothing holds any more.
import type { Invocation } from "@foreshell/analysis";
import { handlingOf, readingOf, type Handling } from "@foreshell/analysis/internal";
import { mustStopAt } from "../../engine/cut.js";
import { amountOf, askGit } from "../../shared/checkouts/status.js";
import type { Context } from "../../types.js";
import { canRun, isRuledOutBy } from "./branches.js";
import { comesFromGit, destroys, overwriteBy, readingBy, removalsIn } from "./file-steps.js";
import { filesFor, isInIndex, type Content, type File, type Step, type Taken } from "./files.js";
import { mayDiscard, stepsOfGit } from "./git-steps.js";
import { comesFromMerge } from "./merges.js";
import { workplaceOf } from "./places.js";

export interface Loss {
  readonly call: Invocation;
  readonly contents: readonly Content[];
}

/** The files past this many are taken to be what git's status says. */
const MOST_COMPARED = 200;
/** The ids of an empty file, under SHA-1 and SHA-256. */
const EMPTY_FILE = [
  "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
  "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
];

function handlingsOf(call: Invocation): Handling[] {
  const reading = call.program === "git" && !call.remote ? readingOf(call) : undefined;
  return reading?.understood && !reading.onlyExplains ? handlingOf(reading.line) : [];
}

/** Most commands end here, without a lookup. */
export function mayLoseWork({ analysis }: Context<unknown>): boolean {
  return (
    analysis.effects.some((effect) => destroys(effect) && (effect.recursive ?? effect.inside ?? !effect.path?.known)) ||
    analysis.invocations.some((call) => handlingsOf(call).some(mayDiscard)) ||
    analysis.writes.some(comesFromGit)
  );
}

async function stepsOfCall(call: Invocation, context: Context<unknown>): Promise<Step[]> {
  const handlings = handlingsOf(call);
  const line = handlings.length > 0 ? readingOf(call)?.line : undefined;
  const place = line && (await workplaceOf(call, line, context));
  return line && place ? stepsOfGit(handlings, { call, line, place, context }) : [];
}

async function stepsIn(context: Context<unknown>): Promise<Step[]> {
  const { invocations, effects, writes } = context.analysis;
  const readings = effects.flatMap((effect) => {
    const { op, by } = effect;
    return op === "read" && by && handlingsOf(by).length === 0 ? [readingBy(effect, by, context)] : [];
  });
  const others = await Promise.all([
    ...invocations.map((call) => stepsOfCall(call, context)),
    removalsIn(context),
    ...writes.filter(comesFromGit).map((write) => overwriteBy(write, context)),
  ]);
  return [...readings, ...others.flat()].sort((one, other) => one.call.index - other.call.index);
}

function survives(content: Content, call: Invocation, context: Context<unknown>): boolean {
  const hasRun = (earlier: Invocation | undefined): boolean => !earlier || !isRuledOutBy(earlier, call, context);
  const holds = (file: File): boolean => (file.work === content || file.index === content) && hasRun(file.madeBy);
  return content.keptBy.some(hasRun) || content.holders.some(holds);
}

/** The id that each text has, or would have, as an object. */
async function idsOf(contents: readonly Content[], context: Context<unknown>): Promise<(string | undefined)[]> {
  const onDisk = contents.filter((content) => !isInIndex(content)).slice(0, MOST_COMPARED);
  const paths = onDisk.map(({ top, change }) => `${top}/${change.path}`);
  const output = onDisk[0] && (await askGit(context, onDisk[0].top, ["hash-object", "--no-filters", "--", ...paths]));
  const ids = new Map(output?.split("\n").map((id, at) => [onDisk[at], id]));
  return contents.map((content) => (isInIndex(content) ? content.change.indexId : ids.get(content)));
}

/** A staged text that was only added to is not lost while the file's text survives. */
async function isAlsoInFile({ top, change, isBaseOfPatch }: Content, context: Context<unknown>): Promise<boolean> {
  if (!change.onDisk || isBaseOfPatch) return false;
  const amount = await amountOf(context, top, change, "index");
  return typeof amount === "object" && amount.removed === 0;
}

/** A change of mode or of name loses no text. Neither does an empty file, or one that is replaced by the same text. */
async function withNewText(taken: Taken[], committed: Set<string>, context: Context<unknown>): Promise<Content[]> {
  const ids = await idsOf(
    taken.map(({ content }) => content),
    context,
  );
  const contents: Content[] = [];
  for (const [at, { content, replacedBy }] of taken.entries()) {
    const id = ids[at];
    const { unstaged, indexId } = content.change;
    const isAsStaged = unstaged !== undefined && !content.onlyStaged && id === indexId;
    if (id !== undefined && (committed.has(id) || id === replacedBy || isAsStaged)) continue;
    const isFileLost = taken.some((other) => other.content !== content && other.content.change === content.change);
    if (content.onlyStaged && !isFileLost && (await isAlsoInFile(content, context))) continue;
    if (!(await comesFromMerge(content, id, context))) contents.push(content);
  }
  return contents;
}

export async function lossesIn(context: Context<unknown>): Promise<Loss[]> {
  const steps = await stepsIn(context);
  const { files, committed } = await filesFor(
    steps.flatMap(({ concerns }) => concerns),
    context,
  );
  if (files.length === 0) return [];
  for (const id of EMPTY_FILE) committed.add(id);

  const losses = new Map<Invocation, Content[]>();
  for (const { call, run } of steps) {
    if (mustStopAt(call.span.start, context)) break;
    const before = files.map((file) => ({ ...file }));
    const taken = new Map((await run(files)).map((one) => [one.content, one]));
    const gone = [...taken.values()].filter(({ content }) => !survives(content, call, context));
    if (gone.length === 0) continue;
    const runs = await Promise.all(gone.map(({ content }) => canRun(call, content, context)));
    if (runs.includes(false)) {
      for (const [at, file] of before.entries()) Object.assign(files[at] as File, file);
      continue;
    }
    const contents = await withNewText(gone, committed, context);
    if (contents.length > 0) losses.set(call, [...(losses.get(call) ?? []), ...contents]);
  }
  return [...losses].map(([call, contents]) => ({ call, contents }));
}
