// What a delete is likely to take. An effect covers all that may happen, so `find ~ -name x -delete` and `rm -r ~/$x`
// are much alike to it. This tells the folders that a delete takes whole, or empties.
import { withCounters } from "../current.js";
import { isBsd } from "../programs/reading.js";
import type { Run } from "../run.js";
import type { Effect, Invocation, Value } from "../types.js";
import { onlyHole } from "../values/parts.js";
import { fromPieces, splits, textOf } from "../values/value.js";
import type { Extent } from "../values/notes.js";
import type { Move } from "./precautions.js";
import { isGlobWithHole, MANY, shapeOfFolder, shapesOf, type Name, type Shape } from "./shape.js";
import { hasText, homeOf, isHeeded, Speller, STAND_IN, type Emptiness } from "./spellings.js";
import type { Spelling } from "./spellings.js";
import { Surroundings } from "./surroundings.js";

export interface Target {
  /** It may hold globs, and names with `STAND_IN`. */
  readonly folder: Shape;
  /** What is in the folder goes, and not the folder itself. */
  readonly contents: boolean;
  /** It goes down into folders. */
  readonly deep: boolean;
  /** It leaves some things alone: dot files, or what a test spares. */
  readonly spares: boolean;
  /** The path as the program gets it, from the root. Undefined if it holds a glob before its end. */
  readonly written: string | undefined;
  /** The word is relative. */
  readonly relative: boolean;
  /** The directories that count as current for it. */
  readonly here: readonly Shape[];
  /** It is the target only if this is empty. */
  readonly empty: Emptiness | undefined;
}

export interface Deletion {
  readonly by: Invocation;
  readonly targets: readonly Target[];
  /** The directory that the command starts in, and the home folder. Either may be a stand-in. */
  readonly start: string;
  readonly home: string;
  /** The `cd`s that it may have started after, although they failed. */
  readonly unheeded: readonly Move[];
  /** The parameters in its words, and in those of its `cd`, that are known to be empty. */
  readonly blanks: readonly { readonly name: string; readonly tested: boolean; readonly by: Invocation }[];
}

interface Written {
  readonly word: Value;
  readonly cwd: Value;
  readonly extent: Extent;
  readonly run: Run;
}

const WRITTEN = Symbol.for("foreshell.deletion");
/** Where an unknown folder is taken to be: deep enough for `..` to reach nothing that matters. */
const ELSEWHERE = `/${STAND_IN}`.repeat(6);
const MOST_TARGETS = 256;
/** It has to be shaped and judged. */
const WORK_OF_TARGET = 4;
const MOST_MERGED_DIRECTORIES = 16;
const LAST_WILDCARDS = /(\/\*+)+\/?$/;

export function noteDeletion(effect: Effect, written: Written): void {
  Object.defineProperty(effect, WRITTEN, { value: written });
}

function startOf({ pieces }: Spelling): string {
  const first = pieces.find((piece) => piece !== "");
  return typeof first === "string" ? first : "";
}

function isRelative(spelling: Spelling): boolean {
  return !startOf(spelling).startsWith("/") && !startOf(spelling).startsWith(STAND_IN);
}

function rooted(spelling: Spelling): Spelling {
  return startOf(spelling).startsWith(STAND_IN)
    ? { ...spelling, pieces: [ELSEWHERE, "/", ...spelling.pieces] }
    : spelling;
}

function inDirectory(directory: Spelling, path: Spelling): Spelling {
  if (!isRelative(path)) return rooted(path);
  return { ...path, pieces: [...directory.pieces, "/", ...path.pieces], empty: path.empty ?? directory.empty };
}

function shapeOfSpelling({ pieces }: Spelling): Shape {
  return shapesOf(fromPieces(pieces))[0] ?? [MANY];
}

/** The moves that may have led to a directory. */
function movesTo(cwd: Value, { precautions }: Surroundings): Move[] {
  const moves: Move[] = [];
  const directories = new Set([cwd]);
  let room = MOST_MERGED_DIRECTORIES;
  for (const directory of directories) {
    if (room-- === 0) break;
    const move = precautions.moves.get(directory);
    const hole = onlyHole(directory);
    if (move) moves.push(move);
    else if (hole?.kind === "branches") for (const option of hole.options) directories.add(option);
  }
  return moves;
}

/** `cd ""` stays where it is, and `cd` without a word goes home. */
function directoriesOf(cwd: Value, speller: Speller, surroundings: Surroundings): Spelling[] {
  const spell = (directory: Value): Spelling[] => speller.spell(directory).filter(hasText).map(rooted);
  const move = surroundings.precautions.moves.get(cwd);
  if (!move || cwd.known) return spell(cwd).filter((directory) => !isRelative(directory));
  const vanishes = splits(move.target);
  return speller.spell(move.target).flatMap((target) => {
    if (!hasText(target) && vanishes) return { ...target, pieces: [homeOf(surroundings)] };
    return isRelative(target) ? spell(move.from).map((from) => inDirectory(from, target)) : rooted(target);
  });
}

function matchesAnyName(name: Name | typeof MANY | undefined): boolean {
  if (name === MANY) return true;
  return typeof name?.characters === "object" && name.characters.every((character) => character === MANY);
}

function targetOf(path: Spelling, effect: Effect, extent: Extent): Omit<Target, "here" | "relative"> | undefined {
  if (path.pieces.some((piece) => typeof piece !== "string" && isGlobWithHole(piece))) return undefined;
  const folder = [...shapeOfSpelling(path)];
  const wildcards: Shape[number][] = [];
  while (matchesAnyName(folder.at(-1))) wildcards.unshift(folder.pop() as Shape[number]);
  const deep = effect.recursive === true || effect.inside === true || wildcards.includes(MANY);
  const contents = effect.inside === true || wildcards.length > 0;
  if (!deep && !contents) return undefined;
  const skipsDotFiles = wildcards.some((name) => name !== MANY && name.skipsDotFiles);
  const spares = extent === "most" || path.spares === true || skipsDotFiles;
  const isExact = folder.every((name) => name !== MANY && name.text !== undefined);
  const text = path.pieces.map((piece) => (typeof piece === "string" ? piece : "*")).join("");
  const written = isExact ? text.replace(LAST_WILDCARDS, "/") : undefined;
  return { folder, contents, deep, spares, written, empty: path.empty };
}

/** What all the deletes of one invocation have in common. */
interface Setting extends Omit<Deletion, "targets"> {
  readonly cwd: Value;
  readonly surroundings: Surroundings;
  readonly directories: readonly { readonly spelling: Spelling; readonly shape: Shape }[];
  /** The directories before its moves, and the one that the command starts in. */
  readonly earlier: readonly Shape[];
  readonly startShape: Shape;
}

function settingOf(by: Invocation, { cwd, run }: Written, surroundings: Surroundings): Setting {
  const { precautions } = run;
  const speller = new Speller(by, surroundings);
  const spellings = directoriesOf(cwd, speller, surroundings);
  const directories = spellings.map((spelling) => ({ spelling, shape: shapeOfSpelling(spelling) }));
  const moves = movesTo(cwd, surroundings);
  const firstSpelling = (directory: Value): Spelling => rooted(speller.spell(directory)[0] ?? { pieces: [] });
  const start = textOf(fromPieces(firstSpelling(run.start ?? cwd).pieces)) ?? ELSEWHERE;
  const earlier = moves.map(({ from }) => shapeOfSpelling(firstSpelling(from)));

  const isTested = (move: Move): boolean => precautions.isTextTested(move.target, move.by);
  const unheeded = moves.filter((move) => !isHeeded(move.by, by, surroundings) && !isTested(move));
  const wrappers = by.via.flatMap((step) => ("invocation" in step && step.kind !== "trap" ? step.invocation : []));
  const blanks = [...wrappers, by, ...moves.map((move) => move.by)].flatMap((call) =>
    [...precautions.blanksOf(call.index)].map((name) => ({ name, tested: precautions.isTested(name, by), by: call })),
  );
  const home = homeOf(surroundings);
  const startShape = shapeOfFolder(start);
  return { by, start, home, unheeded, blanks, cwd, surroundings, directories, earlier, startShape };
}

function targetsOf(effect: Effect, { word, extent, run }: Written, setting: Setting): Target[] {
  const { by, surroundings, directories, earlier, startShape } = setting;
  // GNU find without a folder searches the current one.
  const defaultsToHere = by.program === "find" && splits(word) && !isBsd(run.platform, false);
  const targets: Target[] = [];
  for (const spelling of new Speller(by, surroundings).spell(word)) {
    if (!hasText(spelling) && !defaultsToHere) continue;
    const relative = isRelative(spelling);
    for (const directory of relative ? directories : directories.slice(0, 1)) {
      if (targets.length >= MOST_TARGETS) return targets;
      surroundings.spend(WORK_OF_TARGET);
      const target = targetOf(inDirectory(directory.spelling, spelling), effect, extent);
      if (!target) continue;
      const here = directory.spelling.empty && relative ? [...earlier, startShape] : [directory.shape, startShape];
      targets.push(Object.assign(target, { relative, here }));
    }
  }
  return targets;
}

/**
 * One for each effect of a program whose job is to delete, and which does not pick what it takes. Each is worked out
 * when it is asked for, since all those of a long command would take more memory than its analysis.
 */
export function* deletionsOf(effects: readonly Effect[]): Generator<Deletion, undefined> {
  let setting: Setting | undefined;
  for (const effect of effects) {
    const written = (effect as Effect & { readonly [WRITTEN]?: Written })[WRITTEN];
    const { by } = effect;
    if (!written || !by) continue;
    const namesOneFile = written.word.known && !effect.recursive && !effect.inside;
    if (namesOneFile) continue;
    yield withCounters(written.run.counters, () => {
      if (setting?.by !== by || setting.cwd !== written.cwd)
        setting = settingOf(by, written, setting?.surroundings ?? new Surroundings(written.run));
      const { start, home, unheeded, blanks } = setting;
      return { by, targets: targetsOf(effect, written, setting), start, home, unheeded, blanks };
    });
  }
}
