// Several files that are moved or copied onto one name, so that only the last is left: `for f in *.txt; do mv "$f" a.txt`.
import type { Invocation, Loop, Value } from "@foreshell/analysis";
import { forEachHole, keyOf, mayFollow, piecesOf, readingOf, splits } from "@foreshell/analysis/internal";
import { quote, type Node } from "@foreshell/lexer";
import { correction, type Edit } from "../../../shared/correction.js";
import { insertion } from "../../../shared/outline.js";
import { mention } from "../../../shared/wording.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { addTo, effectsOf, pathsOf, placeKey, runsUnknownCode, showPath } from "./places.js";
import { holds, operatorBefore, outwardsFrom, replacement } from "./syntax.js";
import { repeaterOf } from "./transfers.js";

/** The end of a name that is seldom a folder's: `.txt`, but not `.d`, `.app` or `.bak`. */
const FILE_EXTENSION =
  /(?<=[^/.])\.(?!(d|app|bak|old|orig|new|tmp|git|backup|bundle|framework|lproj|xcassets|com|org|net|io)$)[a-z][a-z\d]{0,4}$/i;
/** `dir/`, `.` and `dir/..`. */
const SPELT_AS_FOLDER = /(^|\/)\.{0,2}$/;
const WILDCARD = /[*?[]/;
const CHANGING_VARIABLES = ["RANDOM", "SRANDOM", "SECONDS", "EPOCHSECONDS", "EPOCHREALTIME", "BASHPID", "$"];
const ONLY_PRINTS = ["echo", "printf", "print"];
const MOST_IN_LOOP = 256;

interface Arrival {
  readonly call: Invocation;
  readonly source: Value;
  readonly word: Value;
  readonly path: Value;
  readonly moves: boolean;
}

function staysTheSame(path: Value): boolean {
  return piecesOf(path).every(
    (piece) => typeof piece === "string" || (piece.kind === "variable" && !CHANGING_VARIABLES.includes(piece.name)),
  );
}

/** One file that takes the place of whatever has the destination's name, unless that is a folder. */
function arrivalOf(call: Invocation): Arrival | undefined {
  const actions = call.remote ? [] : (readingOf(call)?.actions ?? []);
  const copy = actions.find((action) => action.do === "copy");
  const source = copy?.sources[0];
  if (!copy || !source || copy.sources.length > 1 || copy.into || copy.inexact) return undefined;
  // The first round of `cp -r a b` makes b a folder.
  if (copy.recursive && !copy.moves) return undefined;
  // A second write is a backup of what was there, or the records of git, which does not move onto an existing file.
  if (actions.some((action) => action.do === "write")) return undefined;
  const { destination: word, moves = false } = copy;
  if (!staysTheSame(word) || splits(word) || SPELT_AS_FOLDER.test(keyOf(word))) return undefined;
  return { call, source: call.resolve(source), word, path: call.resolve(word), moves };
}

/** `find . -name a.txt` may well find one file, and `find . -name '*.txt'` is meant for many. */
function standsForMany({ source, call }: Arrival): boolean {
  if (
    splits(source) &&
    !source.known &&
    source.pieces.some((piece) => typeof piece !== "string" && piece.kind === "glob")
  )
    return false;
  const paths = pathsOf(source, call);
  const hasWildcard = (path: Value): boolean => !path.known && WILDCARD.test(placeKey(path).replaceAll("**/", ""));
  let isListing = false;
  forEachHole(source, (hole) => (isListing ||= hole.kind === "output" && hole.invocation.program === "ls"));
  return isListing || paths.some(hasWildcard);
}

/** It reads or moves the file, names it, or runs code that may. Git reads files that it is not given. */
function mayUse(call: Invocation, path: Value, context: Context<unknown>): boolean {
  if (runsUnknownCode(call, context) || call.program === "git") return true;
  const key = keyOf(path);
  return effectsOf(call, context).some(({ op, path: touched, recursive }) => {
    if (op === "write" || !touched) return op === "network";
    return keyOf(touched) === key || (recursive === true && key.startsWith(`${keyOf(touched)}/`));
  });
}

function loopOf({ via }: Invocation): Loop | undefined {
  const step = via.findLast(({ kind }) => kind === "loop");
  return step?.kind === "loop" ? step.loop : undefined;
}

function isUnusedIn(from: number, to: number, { call, path }: Arrival, context: Context<unknown>): boolean {
  if (to - from > MOST_IN_LOOP) return false;
  const others = context.analysis.invocations.slice(from, to).filter((other) => other !== call);
  const asksForIt = (other: Invocation): boolean =>
    (other.program === "[" || other.program === "test") &&
    other.argv.some((word) => keyOf(other.resolve(word)) === keyOf(path));
  return !others.some((other) => mayUse(other, path, context) || asksForIt(other));
}

/** `[ -f "$f" ] && cp "$f" a.ini` picks one of several candidates, and leaves them all where they are. */
function picksOne({ call, moves }: Arrival, context: Context<unknown>): boolean {
  const loop = loopOf(call);
  if (moves || !loop) return false;
  const around = outwardsFrom(commandOf(call, context), context);
  const isConditional = (node: Node, at: number): boolean =>
    node.kind === "if" || node.kind === "case" || operatorBefore(around[at - 1] ?? node, node) !== undefined;
  return around.some((node, at) => holds(loop.span, node) && isConditional(node, at));
}

/** `cp "$f" app.ini; sleep 5; tail dev.log` tries each file in turn, on a reader that the command does not show. */
function triesEach({ call, moves }: Arrival, { analysis }: Context<unknown>): boolean {
  const loop = loopOf(call);
  if (moves || !loop) return false;
  const steps = analysis.invocations.slice(loop.invocations.from, loop.invocations.to);
  return steps.some(({ span, program }) => span.start >= call.span.end && !ONLY_PRINTS.includes(program ?? ""));
}

/** It is listed once, and runs for each of many files. */
function repeatsOntoItself(arrival: Arrival, context: Context<unknown>): boolean {
  const { call, path } = arrival;
  const [loop, repeater] = [loopOf(call), repeaterOf(call)];
  if ((!loop && !repeater) || !standsForMany(arrival)) return false;
  if (!staysTheSame(path)) return false;
  if (repeater) {
    const next = context.analysis.invocations[call.index + 1];
    const isAlone = !next || repeaterOf(next)?.call !== repeater.call;
    return isAlone && !repeater.call.argv.some((word) => keyOf(word) === "-quit");
  }
  if (!loop || loop.leavesEarly) return false;
  return isUnusedIn(loop.invocations.from, loop.invocations.to, arrival, context);
}

/** `cp defaults.ini a.ini; cp local.ini a.ini` loses nothing, but two moves do, and so do two rounds of one loop. */
function overwrites(later: Arrival, earlier: Arrival, context: Context<unknown>): boolean {
  const loop = loopOf(later.call);
  const isNextRound = loop !== undefined && loop.span.start === loopOf(earlier.call)?.span.start;
  const isNextMove = earlier.moves && later.call.index === earlier.call.index + 1;
  if (isNextRound ? loop.leavesEarly : !isNextMove) return false;
  if (keyOf(later.source) === keyOf(earlier.source) || !mayFollow(earlier.call, "success", later.call)) return false;
  return isUnusedIn(earlier.call.index + 1, later.call.index + 1, later, context);
}

/** For each path, the invocations that may have made it a folder. */
function folderMakers({ analysis }: Context<unknown>): Map<string, Invocation[]> {
  const makers = new Map<string, Invocation[]>();
  for (const call of analysis.invocations) {
    for (const action of readingOf(call)?.actions ?? []) {
      if (action.do === "make" && action.kind === "directory") addTo(makers, keyOf(call.resolve(action.path)), call);
    }
  }
  return makers;
}

/** The disk decides where it can be asked, and otherwise the name does. */
async function isNoFolder({ path, call }: Arrival, firstChange: number, { ports }: Context<unknown>): Promise<boolean> {
  const key = keyOf(path);
  const slash = key.lastIndexOf("/");
  const entries = path.known ? await ports.listFolder?.(key.slice(0, slash) || "/") : undefined;
  // macOS finds `Docs` under the name `docs`.
  const entry = entries?.find(({ name }) => name.toLowerCase() === key.slice(slash + 1).toLowerCase());
  if (entry) return entry.kind === "file";
  const isSurelyAbsent =
    entries !== undefined && entries.length > 0 && firstChange >= (loopOf(call)?.invocations.from ?? call.index);
  return isSurelyAbsent || FILE_EXTENSION.test(key);
}

function intoFolder({ call, word }: Arrival, context: Context<unknown>): Edit[] | undefined {
  const command = commandOf(call, context);
  const written = word.known ? wordsOf(command).findLast((each) => plainText(each) === word.text) : undefined;
  const outermost = outwardsFrom(command, context).findLast(({ kind }) => kind !== "script" && kind !== "chain");
  if (!word.known || !written || !outermost || outermost.kind === "function") return undefined;
  if (
    keyOf(call.cwd) !==
    keyOf(context.analysis.invocations[loopOf(call)?.invocations.from ?? call.index]?.cwd ?? call.cwd)
  )
    return undefined;
  const folder = quote(word.text.replace(FILE_EXTENSION, ""));
  return [insertion(outermost.start, `mkdir -p ${folder} && `), replacement(written, `${folder}/`)];
}

async function reportCollisions(collisions: readonly Arrival[], context: Context<unknown>): Promise<void> {
  const makers = folderMakers(context);
  const mayMakeFolders = context.analysis.effects.find(({ op }) => op === "unknown" || op === "write");
  for (const arrival of collisions) {
    const { call, path } = arrival;
    if (makers.has(keyOf(path))) continue;
    const isOwn = mayMakeFolders?.by?.span.start === call.span.start;
    if (!(await isNoFolder(arrival, isOwn ? Infinity : (mayMakeFolders?.by?.index ?? Infinity), context))) continue;
    const isRepeated = loopOf(call) !== undefined || repeaterOf(call) !== undefined;
    const edits = isRepeated ? intoFolder(arrival, context) : undefined;
    const advice = "To join the files, use `cat`. To keep each of them, put them into a folder";
    context.report({
      span: call.span,
      message: `${mention(call.argv)} puts one file after another at ${showPath(path, call)}. Each replaces the one before, so only the last is left there.`,
      fix: edits ? correction(`${advice}:`, context.source, edits) : `${advice}.`,
      mayBeMeant: true,
    });
  }
}

export function checkCollisions(context: Context<unknown>): Promise<void> | undefined {
  const latest = new Map<string, Arrival>();
  const collisions = new Map<number, Arrival>();
  for (const call of context.analysis.invocations) {
    const arrival = arrivalOf(call);
    if (!arrival || collisions.has(call.span.start)) continue;
    const earlier = latest.get(keyOf(arrival.path));
    latest.set(keyOf(arrival.path), arrival);
    const collides = repeatsOntoItself(arrival, context) || (earlier && overwrites(arrival, earlier, context));
    if (collides && !picksOne(arrival, context) && !triesEach(arrival, context))
      collisions.set(call.span.start, arrival);
  }
  return collisions.size > 0 ? reportCollisions([...collisions.values()], context) : undefined;
}
