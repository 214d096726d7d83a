// Whether a text was meant to name a file, or the program's input.
import type { Hole, Invocation, Value } from "@foreshell/analysis";
import { dropPrefix, forEachHole, knownPrefix, onlyHole, piecesOf, textOf } from "@foreshell/analysis/internal";

const LONGEST_PATH = 4096;
/** `-`, `/tmp/a`, `./a`, `../a`, `~/a` */
const PLAINLY_PATH = /^(-$|\.{0,2}\/|~\/)/;
const FILE_EXTENSION = /\.[A-Za-z]\w{0,7}$/;
const BLANK = /\s/;
/** `$f`, `$BODY_FILE`, `$tmpdir` */
const NAMES_FILE = /^f$|file|path|dir|folder|te?mp|home|pwd|body|notes|reply|draft|message|msg|md$/i;
const NAMES_PERSON = /user|login|author|reviewer|assignee|owner|maintainer|member|team|org|handle|who|name$|bot/i;

function suggestsPath(hole: Hole, isField: boolean): boolean {
  if (hole.kind !== "variable") return hole.kind === "glob" || hole.kind === "temporary";
  // `-f body=@$x` is one letter from the `-F` that reads a file, so it takes less.
  return NAMES_FILE.test(hole.name) || (isField && !NAMES_PERSON.test(hole.name));
}

/** The file that `@name` was meant to read. A mention has no dot, and a sentence that starts with one has spaces. */
export function fileMeant(text: Value, call: Invocation, isField: boolean): Value | undefined {
  if (!knownPrefix(text).startsWith("@")) return undefined;
  const name = dropPrefix(text, 1);
  const shape = piecesOf(name)
    .map((piece) => (typeof piece === "string" ? piece : piece.kind === "temporary" ? "/x" : "x"))
    .join("");
  if (shape === "" || shape.length > LONGEST_PATH || shape.includes("\n")) return undefined;
  if (PLAINLY_PATH.test(shape)) return name;
  if (BLANK.test(shape)) return undefined;
  let hasPathHole = false;
  forEachHole(name, (hole) => (hasPathHole ||= suggestsPath(hole, isField)));
  const untouched = ["file", "changed"].includes(onlyHole(call.readFile(name))?.kind ?? "");
  return FILE_EXTENSION.test(shape) || hasPathHole || !untouched ? name : undefined;
}

/** `echo hi | gh issue comment 2 --body -` */
export function meansInput(text: Value, { stdin }: Invocation): boolean {
  return ["-", "/dev/stdin"].includes(textOf(text) ?? "") && stdin !== undefined && textOf(stdin) !== "";
}
