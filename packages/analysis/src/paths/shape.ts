// A set of paths, as a pattern from the root. A path with holes and a glob both have one, and so can be compared.
import { BRACE_SEQUENCE } from "../expansion/braces.js";
import { readBracket } from "../expansion/pattern.js";
import { readingOf } from "../invocation.js";
import type { Hole, Value } from "../types.js";
import { piecesOf, splits } from "../values/value.js";
import { alternativesOf } from "./alternatives.js";

/** Any characters of a name, or any number of names in a path. */
export const MANY = Symbol("many");
const ONE_CHARACTER = /[^]/;

type Character = string | RegExp | typeof MANY;

export interface Name {
  readonly characters: string | readonly Character[];
  /** Set when there is only one such name. */
  readonly text: string | undefined;
  /** It starts with a wildcard of the shell, which does not match a leading dot. */
  readonly skipsDotFiles: boolean;
}

export type Shape = readonly (Name | typeof MANY)[];

export const ANY_NAME: Name = { characters: [MANY], text: undefined, skipsDotFiles: false };
const ANYWHERE: Shape = [MANY];

/** Puts a shape together from the left, folding `.` and `..` away. */
class Builder {
  private names: (Name | typeof MANY)[] = [];
  private characters: Character[] = [];
  private skipsDotFiles = false;

  addText(text: string): void {
    let start = 0;
    for (let end; (end = text.indexOf("/", start)) >= 0; start = end + 1) {
      const name = text.slice(start, end);
      if (this.characters.length === 0) this.addName({ characters: name, text: name, skipsDotFiles: false });
      else this.addCharacters(name).endName();
    }
    this.addCharacters(text.slice(start));
  }

  addWildcard(wildcard: RegExp | typeof MANY, dotFiles: boolean): void {
    if (this.characters.length === 0) this.skipsDotFiles = !dotFiles;
    this.characters.push(wildcard);
  }

  /** Text that may hold slashes and `..` leaves nothing known of what came before it. */
  addAnything(): void {
    this.names = [MANY];
    this.characters = [MANY];
    this.skipsDotFiles = false;
  }

  addPattern(pattern: string, { dotFiles, brackets }: { dotFiles: boolean; brackets: boolean }): void {
    for (const [index, name] of pattern.split("/").entries()) {
      if (index > 0) this.endName();
      if ((name === "**" || name === "***") && this.characters.length === 0) this.names.push(MANY);
      else if (EXTENDED_GLOB.test(name)) this.addWildcard(MANY, true);
      else this.addNamePattern(name, dotFiles, brackets);
    }
  }

  finish(): Shape {
    this.endName();
    return this.names;
  }

  private addCharacters(text: string): this {
    for (let at = 0; at < text.length; at++) this.characters.push(text.charAt(at));
    return this;
  }

  private addName(name: Name): void {
    if (name.text === "..") this.leaveFolder();
    else if (name.text !== "" && name.text !== ".") this.names.push(name);
  }

  private addNamePattern(pattern: string, dotFiles: boolean, brackets: boolean): void {
    for (let at = 0; at < pattern.length; at++) {
      const character = pattern.charAt(at);
      const bracket = character === "[" && brackets ? readBracket(pattern, at) : null;
      if (character === "*" || bracket === undefined) this.addWildcard(MANY, dotFiles);
      else if (character === "?") this.addWildcard(ONE_CHARACTER, dotFiles);
      else if (bracket) this.addWildcard(bracket.token, dotFiles);
      else this.characters.push(character);
      // A class that is not modelled stands for the rest of the name.
      if (bracket === undefined) return;
      if (bracket) at = bracket.end;
    }
  }

  private endName(): void {
    const { characters, skipsDotFiles } = this;
    if (characters.length === 0) return;
    const text = characters.every((character) => typeof character === "string") ? characters.join("") : undefined;
    this.addName({ characters, text, skipsDotFiles });
    this.characters = [];
    this.skipsDotFiles = false;
  }

  private leaveFolder(): void {
    // `a/**/..` may be the folder above a, or anything below that.
    const open = this.names.at(-1) === MANY;
    while (this.names.at(-1) === MANY) this.names.pop();
    this.names.pop();
    if (open) this.names.push(MANY);
  }
}

/** `@(a|b)`, and zsh's `(a|b)` and `<1-9>`. */
const EXTENDED_GLOB = /\(.*\)|<\d*-\d*>/;
/** A glob shows a hole inside it as `${NAME}`, `$(…)` or `…`. */
const SHOWN_HOLE = /\$[{(?]|…/;
const NUMBER_VARIABLES = ["$", "!", "RANDOM", "SECONDS", "PPID", "BASHPID", "UID"];

export function isGlobWithHole(hole: Hole): boolean {
  return hole.kind === "glob" && SHOWN_HOLE.test(hole.pattern);
}

/** It holds no slash and no blank. */
function staysInName(hole: Hole): boolean {
  if (hole.kind === "variable") return NUMBER_VARIABLES.includes(hole.name);
  if (hole.kind === "output") return hole.stream === "stdout" && readingOf(hole.invocation)?.manner.printsName === true;
  if (hole.kind === "computed") return hole.operation === "arithmetic" || hole.operation === BRACE_SEQUENCE;
  return hole.kind === "status";
}

function shapeOf(path: Value, brackets: boolean): Shape {
  const builder = new Builder();
  for (const piece of piecesOf(path)) {
    if (typeof piece === "string") builder.addText(piece);
    else if (piece.kind === "glob" && !isGlobWithHole(piece))
      builder.addPattern(piece.pattern, { dotFiles: piece.dotFiles === true, brackets });
    else if (staysInName(piece)) builder.addWildcard(MANY, true);
    // Of `$NAMES.o`, only the last word ends in ".o".
    else if (splits(path) && piece.kind !== "temporary") return ANYWHERE;
    else builder.addAnything();
  }
  return builder.finish();
}

function hasBracket(path: Value): boolean {
  return piecesOf(path).some(
    (piece) => typeof piece !== "string" && piece.kind === "glob" && piece.pattern.includes("["),
  );
}

/** The shapes of an absolute path. A pattern without a match stays as it is written: `app/[id]/page.tsx`. */
export function shapesOf(path: Value): Shape[] {
  if (path.known) return [shapeOfFolder(path.text)];
  const alternatives = alternativesOf(path);
  if (!alternatives) return [ANYWHERE];
  return alternatives.flatMap((one) =>
    hasBracket(one) ? [shapeOf(one, true), shapeOf(one, false)] : [shapeOf(one, true)],
  );
}

export function shapeOfFolder(folder: string): Shape {
  const builder = new Builder();
  builder.addText(`${folder}/`);
  return builder.finish();
}

/** A glob that does not start with a slash matches at any depth. */
export function shapeOfGlob(glob: string): Shape {
  const builder = new Builder();
  builder.addPattern(glob.startsWith("/") ? glob : `**/${glob}`, { dotFiles: true, brackets: true });
  return builder.finish();
}

/** Whether some sequence fits both patterns. It walks the grid of positions in the two, a row at a time. */
function meet<Item>(
  left: ArrayLike<Item | typeof MANY>,
  right: ArrayLike<Item | typeof MANY>,
  fit: (one: Item, other: Item) => boolean,
): boolean {
  let row = new Array<boolean>(right.length + 1).fill(false);
  row[0] = true;
  for (let down = 0; ; down++) {
    const next = new Array<boolean>(right.length + 1).fill(false);
    const one = left[down];
    for (let across = 0; across <= right.length; across++) {
      if (!row[across]) continue;
      const other = right[across];
      if (one === MANY || other === MANY) {
        if (other !== undefined) row[across + 1] = true;
        next[across] = true;
      } else if (one !== undefined && other !== undefined && fit(one, other)) next[across + 1] = true;
    }
    if (down === left.length) return row[right.length] === true;
    if (!next.includes(true)) return false;
    row = next;
  }
}

function charactersFit(one: string | RegExp, other: string | RegExp): boolean {
  if (typeof one === "string") return typeof other === "string" ? one === other : other.test(one);
  return typeof other !== "string" || one.test(other);
}

export function namesFit(one: Name, other: Name): boolean {
  if (one.text !== undefined && other.text !== undefined) return one.text === other.text;
  if (one.skipsDotFiles && other.characters[0] === ".") return false;
  if (other.skipsDotFiles && one.characters[0] === ".") return false;
  return meet(one.characters, other.characters, charactersFit);
}

/** Whether some path has both shapes. */
export function overlap(one: Shape, other: Shape): boolean {
  // Up to the first `**`, each name has to fit the one in its place.
  for (let at = 0; at < one.length || at < other.length; at++) {
    const mine = one[at];
    const theirs = other[at];
    if (mine === MANY || theirs === MANY) return meet(one.slice(at), other.slice(at), namesFit);
    if (!mine || !theirs || !namesFit(mine, theirs)) return false;
  }
  return true;
}
