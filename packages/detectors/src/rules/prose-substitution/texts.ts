// The texts that an invocation is given, and what becomes of each.
import { showValue, type Invocation, type Value, type Write } from "@foreshell/analysis";
import { piecesOf, readingOf, searchOf, syntaxMarksOf, type Insertion } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { publishedBy } from "../../shared/prose/published.js";
import type { Context } from "../../types.js";

/** "shown" is what `echo` prints for the caller alone. */
export type Use = "published" | "markdown" | "pattern" | "shown" | "other";

export interface Text {
  /** For a message: "commit message", "file notes.md". */
  readonly place: string;
  readonly use: Use;
  readonly insertions: readonly Insertion[];
  /** The option that takes the same text from a file. */
  readonly fromFile?: string | undefined;
}

const MARKDOWN = /\.(md|mdx|markdown)$/i;
const PRINTERS = ["echo", "printf", "print"];
const BUILTINS_WITH_CODE = ["eval", "trap", "alias"];

function insertionsIn(value: Value): Insertion[] {
  return syntaxMarksOf(value).filter((mark) => mark.kind === "insertion");
}

function isMarkdown(path: Value): boolean {
  const end = piecesOf(path).at(-1);
  return typeof end === "string" && MARKDOWN.test(end);
}

function fileCalled(path: Value): string {
  return `file ${showValue(path).split("/").at(-1)}`;
}

const markdownByWriter = perCheck(({ analysis }) => {
  const writes = new Map<Invocation | undefined, Write[]>();
  for (const write of analysis.writes) {
    if (!isMarkdown(write.path)) continue;
    const earlier = writes.get(write.writer);
    if (earlier) earlier.push(write);
    else writes.set(write.writer, [write]);
  }
  return writes;
});

/** Its words are a command, as in `` ssh host "docker rm `docker ps -q`" ``. What it starts is judged by itself. */
function takesCode(call: Invocation): boolean {
  if (BUILTINS_WITH_CODE.includes(call.program ?? "")) return true;
  return readingOf(call)?.actions.some((action) => action.do === "start" || action.do === "interpret") ?? false;
}

function describeGiven(value: Value, call: Invocation): Omit<Text, "insertions"> {
  const { program = "the program", stdout } = call;
  if (PRINTERS.includes(program)) {
    if (stdout.kind === "file") return { place: fileCalled(stdout.path), use: "other" };
    return { place: "printed text", use: stdout.kind === "caller" ? "shown" : "other" };
  }
  if (value === call.stdin) return { place: `input of ${program}`, use: "other" };
  if (isPattern(value, call)) return { place: "search pattern", use: "pattern" };
  return { place: `argument of ${program}`, use: "other" };
}

function isPattern(value: Value, call: Invocation): boolean {
  const reading = readingOf(call);
  const search = reading && searchOf(reading);
  // A script of sed holds replacements too, so it is more than its patterns.
  const isWholePattern = search?.patternIsOperand || reading?.line.options.has("--regexp");
  return Boolean(isWholePattern && search?.patterns.some(({ word }) => word === value));
}

/** Those that hold an insertion, with the surest use first. One insertion may be in several. */
export function textsOf(call: Invocation, context: Context<unknown>): Text[] {
  const texts: Text[] = [];
  const add = (value: Value, describe: () => Omit<Text, "insertions">): void => {
    const insertions = insertionsIn(value);
    if (insertions.length > 0) texts.push({ ...describe(), insertions });
  };
  for (const { name, text, fromFile } of publishedBy(call))
    add(text, () => ({ place: name, use: "published", fromFile }));
  const writes = context.analysis.writes.length > 0 ? markdownByWriter(context).get(call) : undefined;
  for (const { path, content } of writes ?? []) add(content, () => ({ place: fileCalled(path), use: "markdown" }));

  const given = call.stdin ? [...call.argv, call.stdin] : call.argv;
  const marked = given.filter((value) => insertionsIn(value).length > 0);
  if (marked.length > 0 && !takesCode(call)) for (const value of marked) add(value, () => describeGiven(value, call));
  return texts;
}
