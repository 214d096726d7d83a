// Paths are compared as text, after `.` and `..` are folded away. A hole is part of that text, so "$D/a" is "$D/a".
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { LONGEST_PATH } from "../limits.js";
import type { Hole, Value } from "../types.js";
import { fromPieces, keyOf, known, lengthOf, piecesOf, splits, splitting, unknown } from "./value.js";

export interface Path {
  readonly value: Value;
  readonly key: string;
  /** The key up to the end of its last hole. Two paths with one root and different keys are different files. */
  readonly root: string;
  /** The last component, when it is known. */
  readonly name: string | undefined;
  /** A name from outside cannot mean a file that `mktemp` makes later; a name worked out at run time can. */
  readonly source: "outside" | "temporary" | "derived";
}

const SLASH = 47;
const DOT = 46;

/** Where the first slash stands that an empty name, `.` or `..` follows, or -1. */
function firstFoldable(key: string): number {
  const twice = key.indexOf("//");
  const first = twice < 0 && key.endsWith("/") ? key.length - 1 : twice;
  for (let at = key.indexOf("/."); at >= 0 && (first < 0 || at < first); at = key.indexOf("/.", at + 2)) {
    const end = key.charCodeAt(at + 2) === DOT ? at + 3 : at + 2;
    if (end === key.length || key.charCodeAt(end) === SLASH) return at;
  }
  return first;
}

function normalize(key: string): string {
  const first = firstFoldable(key);
  if (first < 0) return key;
  // The commonest need no more than this: `src/`, `.` and `./src`.
  if (first > 0 && key[0] === "/") {
    const rest = key.slice(first);
    if (rest === "/" || rest === "/.") return key.slice(0, first);
    if (rest.startsWith("/./") && firstFoldable(rest.slice(2)) < 0) return key.slice(0, first) + rest.slice(2);
  }
  const kept: string[] = [];
  for (const component of key.split("/")) {
    if (component === "" || component === ".") continue;
    const last = kept.at(-1);
    // A hole may stand for several components, so `..` cannot take it off.
    if (component !== ".." || last === ".." || last?.includes("\0")) kept.push(component);
    else kept.pop();
  }
  return (key.startsWith("/") ? "/" : "") + kept.join("/");
}

function sourceOf(holes: readonly Hole[]): Path["source"] {
  if (holes.every((hole) => hole.kind === "variable")) return "outside";
  return holes.length === 1 && holes[0]?.kind === "temporary" ? "temporary" : "derived";
}

/** A path that starts with a hole is taken to be absolute, unless that is a glob. */
function isRelative(path: Value): boolean {
  const first = piecesOf(path)[0] ?? "";
  return typeof first === "string" ? !first.startsWith("/") : first.kind === "glob";
}

/** The path as seen from a directory. It keeps `..`, which a program takes after following links. */
export function pathFrom(directory: Value, path: Value): Value {
  if (path.known && path.text === "") return directory;
  if (!isRelative(path)) return path;
  if (directory.known && path.known) return known(`${directory.text}/${path.text}`);
  const whole = fromPieces([...piecesOf(directory), "/", ...piecesOf(path)]);
  return splits(path) ? splitting(whole) : whole;
}

/** No path holds a NUL, which keys keep for holes. */
function withoutNul(text: string): string {
  return text.includes("\0") ? text.replaceAll("\0", "") : text;
}

function joined(cwd: Value, path: Value): Value {
  const pieces = isRelative(path) ? [...piecesOf(cwd), "/", ...piecesOf(path)] : piecesOf(path);
  return fromPieces(pieces.map((piece) => (typeof piece === "string" ? withoutNul(piece) : piece)));
}

function afterLastSlash(text: string): string {
  return text.includes("/") ? text.slice(text.lastIndexOf("/") + 1) : text;
}

function joinedText(cwd: Value, text: string): string | undefined {
  if (text[0] === "/") return withoutNul(text);
  return cwd.known ? withoutNul(`${cwd.text}/${text}`) : undefined;
}

/** `resolvePath` for the usual case, in which the result is known. Undefined if it is not, or is too long. */
export function resolveText(cwd: Value, path: Value): string | undefined {
  const whole = path.known ? joinedText(cwd, path.text) : undefined;
  if (whole === undefined || whole.length > LONGEST_PATH) return undefined;
  charge(STEPS.path + STEPS.pathCharacter * whole.length);
  return normalize(whole);
}

export function resolvePath(cwd: Value, path: Value): Path {
  const key = resolveText(cwd, path);
  if (key === undefined) return resolvePieces(cwd, path);
  return { value: known(key), key, root: "/", name: afterLastSlash(key), source: "outside" };
}

function resolvePieces(cwd: Value, path: Value): Path {
  const whole = joined(cwd, path);
  if (lengthOf(whole) > LONGEST_PATH) return resolvePath(cwd, unknown({ kind: "limit" }));
  charge(STEPS.path + STEPS.pathCharacter * lengthOf(whole));
  const key = normalize(keyOf(whole));
  const name = afterLastSlash(key);
  const holes = piecesOf(whole).filter((piece) => typeof piece !== "string");
  const byId = new Map(holes.map((hole) => [String(hole.id), hole]));
  const value = fromPieces(key.split("\0").map((text, index) => (index % 2 === 0 ? text : (byId.get(text) ?? ""))));
  let rootEnd = key.lastIndexOf("\0") + 1;
  while (key.startsWith("/..", rootEnd)) rootEnd += 3;
  const named = !name.includes("\0") && name !== "..";
  return { value, key, root: key.slice(0, rootEnd), name: named ? name : undefined, source: sourceOf(holes) };
}

/** The last component of a path as written, when it is known: "gh" for "$HOME/bin/gh". */
export function baseName(path: Value): string | undefined {
  const tail = path.known ? path.text : path.pieces.at(-1);
  if (typeof tail !== "string") return undefined;
  const name = afterLastSlash(tail);
  return path.known || name.length < tail.length ? name : undefined;
}
