// The places where zsh does something other than bash would with the same text. The pass only notes them, and only
// under zsh; whether one matters is for a detector to say. What words hold is noted in surprises-in-words.ts.
import type { Span } from "@foreshell/lexer";
import type { Frame } from "../execution/frame.js";
import type { Expander } from "../expansion/words.js";
import { has } from "../state/variables.js";
import type { StatusNode } from "../status.js";
import type { Invocation, Value, Via } from "../types.js";
import { textOf } from "../values/value.js";

export interface Site {
  /** In the analysed source. */
  readonly span: Span;
  /** Where the code around it stands in the source. Undefined if it is not there letter for letter. */
  readonly code: Span | undefined;
  readonly via: readonly Via[];
  /** An earlier test has asked which shell this is. */
  readonly shellTested: boolean;
  /** The index of the next invocation to be listed. For an argument, that is the invocation which it belongs to. */
  at: number;
}

/** A word that becomes arguments, or the items of a list. */
export interface WordSite extends Site {
  readonly values: readonly Value[];
  /** "other" is an element of an array, or the file of a redirect. */
  role: "argument" | "function-argument" | "loop" | "other";
}

/** Without a match, bash passes the word on and zsh fails. */
export interface PatternSurprise extends WordSite {
  readonly kind: "pattern";
  /** The word, with `_` for each expansion and for each pattern character that is quoted. */
  readonly form: string;
  /** The unquoted stretches that make it a pattern. */
  readonly stretches: readonly Span[];
  /** It has the form of an element of this kind of array: `m[key]`. "indexed" unless the array is known not to be. */
  readonly element: "associative" | "indexed" | undefined;
  readonly cwd: Value;
  /** How many effects had been listed. */
  readonly effects: number;
}

/** A lone, unquoted `$a`, which bash splits and zsh does not. */
export interface UnsplitSurprise extends WordSite {
  readonly kind: "unsplit";
  readonly name: string;
  readonly separators: string;
}

type Detail =
  | Omit<PatternSurprise, keyof Site>
  | Omit<UnsplitSurprise, keyof Site>
  /** `=word` is looked up as a command. `name` is what follows the sign, when that is plain text. */
  | { readonly kind: "equals"; readonly name: string | undefined }
  /** `*(N)`, where the option for such qualifiers is off. */
  | { readonly kind: "qualifiers" }
  /** In `$a:l` and `$a[b]`, bash takes all after the name for text. `next` is the text that follows in both shells. */
  | { readonly kind: "modifier"; readonly name: string; readonly modifier: string; readonly next: string }
  | { readonly kind: "subscript"; readonly name: string; readonly subscript: string; readonly quoted: boolean }
  /** A plain value is assigned to a name that zsh keeps for itself. */
  | { readonly kind: "reserved-name"; readonly name: string }
  | { readonly kind: "element-zero"; readonly name: string }
  /** Either shell's status array is read. Two reads of one pipeline have the same `stages`. */
  | { readonly kind: "status-array"; readonly isOwn: boolean; readonly stages: StatusNode | undefined }
  /** A variable that only bash sets, and an expansion that only bash has. */
  | { readonly kind: "bash-variable"; readonly name: string }
  | { readonly kind: "bash-expansion"; readonly text: string }
  /** A builtin of bash that zsh lacks, or in which it differs. */
  | { readonly kind: "builtin" };

export type Surprise = Site & Detail;

const DIFFERING_BUILTINS =
  "echo jobs mapfile readarray shopt compgen read declare typeset local export type wait".split(" ");
const RESERVED_NAMES = ["status", "path"];
/** The variables by which a script tells the shells apart. */
export const SHELL_MARKERS = ["BASH", "BASH_VERSION", "BASH_VERSINFO", "ZSH_NAME", "ZSH_VERSION"];
const MOST_SURPRISES = 2000;

/** The first round of a loop does run, even when its listing is taken back: `for ((i = 0; i < 3; i++))`. */
export function rollBackSurprises(surprises: Surprise[], length: number): void {
  if (surprises.length > length)
    surprises.push(...surprises.splice(length).filter(({ kind }) => kind === "element-zero"));
}

export function isZsh(frame: Frame): boolean {
  return frame.process.dialect.name === "zsh";
}

function add(detail: Detail, span: Span, at: number, { run, code, via }: Frame): void {
  if (run.surprises.length >= MOST_SURPRISES) return;
  const { length } = code.text.trimEnd();
  const whole = code.locate({ start: 0, end: length });
  // Code that is put together at run time has one span for all its parts.
  const isInSource =
    !code.holes && whole.end - whole.start === length && code.locate({ start: 0, end: 0 }).end === whole.start;
  run.surprises.push({ ...detail, span, code: isInSource ? whole : undefined, via, shellTested: run.shellTested, at });
}

export function note(detail: Detail, node: Span, frame: Frame): void {
  add(detail, frame.code.locate(node), frame.run.invocations.length, frame);
}

/** Says what the words were for, once they have all been expanded. */
export function noteRole(words: readonly Span[] | null, role: WordSite["role"], frame: Frame): void {
  const { surprises, invocations } = frame.run;
  const first = words?.[0];
  const last = words?.at(-1);
  if (surprises.length === 0 || !first || !last) return;
  const { start, end } = frame.code.locate({ start: first.start, end: last.end });
  for (let index = surprises.length - 1; index >= 0; index--) {
    const surprise = surprises[index] as Surprise;
    // What a substitution among the words holds has a longer way.
    if (surprise.via.length > frame.via.length) continue;
    if (surprise.via !== frame.via || surprise.span.start < start || surprise.span.end > end) return;
    if ("role" in surprise && surprise.role === "other") Object.assign(surprise, { role, at: invocations.length });
  }
}

export function notePlainAssignment(name: string, node: Span, frame: Frame): void {
  if (isZsh(frame) && RESERVED_NAMES.includes(name)) note({ kind: "reserved-name", name }, node, frame);
}

export function noteElement(name: string, subscript: Value | undefined, node: Span, { shell, frame }: Expander): void {
  if (!isZsh(frame) || textOf(subscript) !== "0") return;
  const variable = shell.variables.get(name);
  if (!has(variable, "associative") && !has(variable, "unknown")) note({ kind: "element-zero", name }, node, frame);
}

export function noteBuiltin(invocation: Invocation, frame: Frame): void {
  if (!isZsh(frame) || !DIFFERING_BUILTINS.includes(textOf(invocation.argv[0]) ?? "")) return;
  add({ kind: "builtin" }, invocation.span, invocation.index, frame);
  // A bare `local path` empties PATH for the rest of the function.
  const words = invocation.argv.map(textOf);
  const emptiesPath = words[0] === "local" && words.includes("path") && !words[1]?.startsWith("-");
  if (emptiesPath) add({ kind: "reserved-name", name: "path" }, invocation.span, invocation.index, frame);
}
