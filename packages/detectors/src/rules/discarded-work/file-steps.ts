// What the effects of any program make of the files: it copies, moves, deletes or overwrites them.
import type { Effect, Invocation, Value, Write } from "@foreshell/analysis";
import { forEachHole, mirrorsOf, previewOf, printsStoredFile, readingOf, textOf } from "@foreshell/analysis/internal";
import type { Action, Mirror } from "@foreshell/analysis/internal";
import { createdIn } from "../../shared/checkouts/created.js";
import { isWithin, lastName, upward } from "../../shared/checkouts/paths.js";
import { recordsOf } from "../../shared/checkouts/status.js";
import { inBatches } from "../../engine/cut.js";
import { perCheck } from "../../engine/state.js";
import type { Context } from "../../types.js";
import { isChosenByTest } from "./branches.js";
import { copyTo, relativeTo, takeIndex, takeWork, type File, type Step, type Taken } from "./files.js";
import { outputOf } from "./output.js";
import { matchesPattern } from "./pathspecs.js";
import { placeAt, regionOf, regionsOf, type Place, type Region } from "./places.js";
import { holdsTrackedFile } from "./repository.js";

/** Whether a program takes a file that its effect may reach. */
type Choice = (path: string) => boolean | Promise<boolean>;

const SCRATCH_FOLDER = /^(\/private)?\/(tmp|var\/tmp|var\/folders)\//;

function actionsOf(call: Invocation): readonly Action[] {
  return readingOf(call)?.actions ?? [];
}

/** The search whose results a step is given, if there is one. */
function searchBehind(call: Invocation): Invocation | undefined {
  const isSearch = (other: Invocation): boolean => readingOf(other)?.line.described.program.lists !== undefined;
  const wrappers = call.via.flatMap((step) => (step.kind === "wrapper" ? [step.invocation] : []));
  const candidates = call.argv.every((word) => word.known) && !isSearch(call) ? [] : [call, ...wrappers];
  for (const word of call.argv) forEachHole(word, (hole) => hole.kind === "output" && candidates.push(hole.invocation));
  return candidates.find(isSearch);
}

/** The tests of a search go by times, sizes and more, so the same search is run for its list alone. */
async function foundBy(search: Invocation, context: Context<unknown>): Promise<Set<string>> {
  const line = readingOf(search)?.line;
  const words = line && previewOf(line);
  if (!line || !words || !search.cwd.known) return new Set();
  const { stdout } = await context.ports.query({ argv: [line.program, ...words], cwd: search.cwd.text });
  const { realPath } = await context.ports.locatePath(search.cwd.text);
  const unlinked = (path: string, cwd: string): string =>
    isWithin(path, cwd) ? realPath + path.slice(cwd.length) : path;
  const cwd = search.cwd.text;
  return new Set(recordsOf(stdout).map((path) => unlinked(textOf(search.resolve(path)) ?? "", cwd)));
}

async function choiceOfMirror(
  mirror: Mirror,
  call: Invocation,
  region: Region,
  context: Context<unknown>,
): Promise<Choice> {
  const source = textOf(call.resolve(mirror.source));
  const patterns = mirror.excludes.flatMap((pattern) => textOf(pattern)?.replace(/^\/|\/$/g, "") ?? []);
  // A source that an earlier step makes or fills is not what the disk shows now.
  const isChanged = context.analysis.effects.some(
    ({ op, by, path }) =>
      (by?.index ?? 0) < call.index &&
      (op === "unknown" || (op === "write" && isWithin(textOf(path) ?? "", source ?? ""))),
  );
  if (source === undefined || isChanged || patterns.length < mirror.excludes.length) return () => false;
  if (!(await context.ports.locatePath(source)).exists) return () => false;
  return async (path) => {
    const inside = relativeTo(region.path, path);
    const isSpared = (part: string): boolean =>
      patterns.some((pattern) => matchesPattern(`**/${pattern}`, part, false));
    return ![...upward(inside)].some(isSpared) && !(await context.ports.locatePath(`${source}/${inside}`)).exists;
  };
}

async function choiceOf(effect: Effect, call: Invocation, region: Region, context: Context<unknown>): Promise<Choice> {
  const line = readingOf(call)?.line;
  const mirror = line && mirrorsOf(line);
  if (mirror) return choiceOfMirror(mirror, call, region, context);
  const search = searchBehind(call);
  if (!search) return () => !effect.inside;
  const found = await foundBy(search, context);
  return (path) => (effect.recursive ? [...upward(path)].some((above) => found.has(above)) : found.has(path));
}

/** `mv`, `trash`, `rmdir` and `rm -i` have the effect too, but destroy nothing unasked. */
export function destroys({ op, by, inside }: Effect): boolean {
  if (op !== "remove" || !by || by.program === "git") return false;
  return inside === true || actionsOf(by).some((action) => action.do === "remove" && action.surely);
}

/** Naming a file, or a folder of which git tracks nothing, shows that it is meant. So does making a trial anew. */
async function isMeant(region: Region, chosen: readonly File[], context: Context<unknown>): Promise<boolean> {
  const { path, top, isNamed } = region;
  if (top === undefined || chosen.every((file) => file.path === path)) return true;
  const isTrial =
    isNamed && path === top && SCRATCH_FOLDER.test(path) && (await createdIn(context)).checkouts.has(path);
  return isTrial || !(await holdsTrackedFile(path, top, context));
}

function removal(effect: Effect, call: Invocation, region: Region, context: Context<unknown>): Step {
  const { path, top, isNamed } = region;
  const run = async (files: File[]): Promise<Taken[]> => {
    const reached = files.filter((file) => region.has(file.path));
    if (reached.length === 0) return [];
    const choice = await choiceOf(effect, call, region, context);
    const choices = await Promise.all(reached.map(async (file) => choice(file.path)));
    const chosen = reached.filter((_, at) => choices[at]);
    const isRemoved = async (path: string): Promise<boolean> => region.has(path) && choice(path);
    const taken: Taken[] = [];
    for (const file of chosen) {
      const losesIndex = (await isRemoved(`${file.top}/.git`)) || (await isRemoved(`${file.top}/.git/index`));
      taken.push(...takeWork(file), ...(losesIndex ? takeIndex(file) : []));
    }
    return (await isMeant(region, chosen, context)) ? [] : taken;
  };
  const isOneFile = isNamed && !effect.recursive;
  const isInRecords = isWithin(path, `${top}/.git`);
  return { call, run, concerns: top === undefined || isOneFile || isInRecords ? [] : [{ top, path, deep: true }] };
}

/** `rm` refuses an operand that ends in `.` or `..`. */
function isRefused({ path }: Effect, call: Invocation, context: Context<unknown>): boolean {
  if (call.program !== "rm" || !path?.known) return false;
  return refusedBy(call, context).has(path.text);
}

const refusedPaths = perCheck(() => new Map<Invocation, Set<string | undefined>>());

/** It is worked out once, since every one of a call's paths asks. */
function refusedBy(call: Invocation, context: Context<unknown>): ReadonlySet<string | undefined> {
  let paths = refusedPaths(context).get(call);
  if (paths) return paths;
  const operands = readingOf(call)?.line.operands ?? [];
  const isDotted = (word: Value): boolean => [".", ".."].includes(lastName(textOf(word) ?? ""));
  paths = new Set(operands.filter(isDotted).map((word) => textOf(call.resolve(word))));
  for (const word of paths.size > 0 ? operands : []) if (!isDotted(word)) paths.delete(textOf(call.resolve(word)));
  refusedPaths(context).set(call, paths);
  return paths;
}

/** The deepest come first, so that a file is meant when it is named, even beside a folder that holds it. */
export async function removalsIn(context: Context<unknown>): Promise<Step[]> {
  const removalsBy = async (effect: Effect): Promise<{ depth: number; step: Step }[]> => {
    const call = effect.by;
    if (!call || isRefused(effect, call, context) || (!effect.path?.known && isChosenByTest(call, context))) return [];
    const regions = await regionsOf(effect, context);
    return regions.map((region) => ({ depth: region.path.length, step: removal(effect, call, region, context) }));
  };
  const removals = (await inBatches(context.analysis.effects.filter(destroys), context, removalsBy)).flat();
  return removals.sort((one, other) => other.depth - one.depth).map(({ step }) => step);
}

/** It passes on whole what it reads, as `cp`, `cat` and the archivers do. `grep -r` only asks about it. */
function passesOn(effect: Effect, call: Invocation): boolean {
  const copies = actionsOf(call).some((action) => action.do === "copy" || action.do === "concatenate");
  return copies || (effect.recursive === true && call.program !== "git" && !readingOf(call)?.manner.asks);
}

async function destinationsOf(call: Invocation, context: Context<unknown>): Promise<(Place | undefined)[]> {
  const isSent = actionsOf(call).some((action) => action.do === "network");
  const folders = context.analysis.effects.filter(({ op, by, inside }) => by === call && op === "write" && inside);
  if (isSent) return [undefined];
  if (folders.length === 0 || call.program === "git") return outputOf(call, context);
  return Promise.all(folders.map(async ({ path }) => (path?.known ? placeAt(`${path.text}/…`, context) : undefined)));
}

/** A step that reads files may copy or move them. */
export function readingBy(effect: Effect, call: Invocation, context: Context<unknown>): Step {
  const run = async (files: File[]): Promise<Taken[]> => {
    const isCopy = passesOn(effect, call);
    if (!isCopy && !files.some((file) => file.madeBy)) return [];
    const regions = await regionsOf(effect, context);
    // In doubt, it copies everything that it may reach.
    const reach = regions.length > 0 || !isCopy ? regions : await regionOf(effect, context);
    const isRead = (file: File): boolean => (reach.length === 0 ? isCopy : reach.some((one) => one.has(file.path)));
    const moves = regions.length > 0 && actionsOf(call).some((action) => action.do === "copy" && action.moves);
    const read = files.filter(isRead);
    const places = isCopy && read.length > 0 ? await destinationsOf(call, context) : [];
    for (const file of read) {
      const content = file.work;
      if (!content) continue;
      // A backup or a patch that is read again is being put to use, in a way that is not followed.
      if (file.madeBy && !isCopy && call.program === "git") content.keptBy.push(call);
      for (const copy of places.flatMap((place) => copyTo(content, file.madeBy ? undefined : place, call))) {
        copy.tracked = call.program === "git";
        if (copy.tracked) copy.index = takeIndex(file)[0]?.content;
        files.push(copy);
      }
      if (moves) takeWork(file);
    }
    return [];
  };
  return { call, concerns: [], run };
}

/** `git show HEAD:a > a`, also by way of a pipe or another file. */
export function comesFromGit({ mode, content }: Write): boolean {
  const [hole, other] = content.known ? [] : content.pieces.filter((piece) => typeof piece !== "string");
  const line = hole?.kind === "output" && !other ? readingOf(hole.invocation)?.line : undefined;
  return mode === "write" && line !== undefined && printsStoredFile(line);
}

export async function overwriteBy({ path, writer }: Write, context: Context<unknown>): Promise<Step[]> {
  if (!path.known || !writer) return [];
  const { realPath, exists, checkout: top } = await context.ports.locatePath(path.text);
  if (!exists || top === undefined) return [];
  // An untracked file that gets such a text is a scratch copy.
  const run = (files: File[]): Taken[] =>
    files.filter((file) => file.path === realPath && file.tracked).flatMap((file) => takeWork(file));
  return [{ call: writer, concerns: [{ top, path: realPath, deep: false }], run }];
}
