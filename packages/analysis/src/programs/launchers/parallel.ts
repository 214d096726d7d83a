// GNU parallel joins its command's words into code for a shell, and puts each item into that code in quotes.
import { MOST_UNROLLED_ROUNDS } from "../../limits.js";
import type { Value } from "../../types.js";
import { computed, concat, join, known, piecesOf, splitting, textOf } from "../../values/value.js";
import { read, start, UNKNOWN, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { substitute } from "../search/substitute.js";
import { gap } from "./launcher.js";

/** `:::` starts a list of items, and `::::` a list of files that hold items. */
const SOURCE = /^::::?\+?$/;
/** `{}`, `{.}`, `{/}`, `{//}`, `{/.}`, the same with a column's number, `{#}` and `{%}`. */
const MARKERS = /\{(?:-?\d*(?:\.|\/|\/\/|\/\.)?|#|%)\}/g;
const QUOTING = /["'\\]/;
/** A word that a shell takes as it is, once its markers are gone. */
const PLAIN_WORD = /^[\w%+,./:@=-]*$/;
const NEEDS_NO_QUOTES = /^[\w+./-]+$/;
/** Holds an item that is not known, so that the code around it can still be read. */
const ITEM_VARIABLE = "PARALLEL_ITEM";
const SEVERAL_ITEMS = ["-X", "-m", "--xargs", "-n", "-N", "-L", "-C"];
const JOB = { noInput: true, prints: true };

function quoted(text: string): Value {
  return known(NEEDS_NO_QUOTES.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`);
}

function textsOf(word: Value): string[] {
  return piecesOf(word).filter((piece) => typeof piece === "string");
}

function isPlain(word: Value): boolean {
  return word.known && word.text !== "" && PLAIN_WORD.test(word.text.replace(MARKERS, ""));
}

/** Only one short list of known words, taken one at a time, is followed job by job. */
function exactItems(sources: readonly Value[], { options }: CommandLine): string[] | undefined {
  const [first, ...rest] = sources.map(textOf);
  if (first !== ":::" || rest.length > MOST_UNROLLED_ROUNDS || options.has("-a", ...SEVERAL_ITEMS)) return undefined;
  const items = rest.filter((item) => item !== undefined).filter((item) => !SOURCE.test(item) && !item.includes("\n"));
  return items.length === rest.length ? items : undefined;
}

function filesOf(sources: readonly Value[]): Value[] {
  let areFiles = false;
  return sources.filter((word) => {
    const text = textOf(word) ?? "";
    if (!SOURCE.test(text)) return areFiles;
    areFiles = text.startsWith("::::");
    return false;
  });
}

function jobs(template: readonly Value[], sources: readonly Value[], line: CommandLine): Action[] {
  const { options, call } = line;
  const items = exactItems(sources, line);
  if (template.length === 0)
    return items?.flatMap((item) => start({ command: known(item), ...JOB })) ?? [gap("its items as commands")];
  const own = textOf(options.last("-I") ?? known("{}"));
  const texts = template.flatMap(textsOf);
  if (!own || texts.some((text) => text.includes("{="))) return [gap("a command with markers that are not modelled")];

  const markers = new Set(texts.flatMap((text) => text.match(MARKERS) ?? []).filter((marker) => marker !== "{}"));
  const derives = markers.size > 0;
  const appends = !derives && !texts.some((text) => text.includes(own));
  markers.add(own);
  const fill = (item: Value): Value[] => {
    if (appends) return [...template, item];
    return template.map((word) => [...markers].reduce((filled, marker) => substitute(filled, marker, item), word));
  };
  const asCode = (item: Value): Value => join(fill(item), known(" "));
  const keepsWords = options.has("-q") || (template.every(isPlain) && !textOf(template[0])?.includes("="));
  if (items && !derives)
    return items.flatMap((item) => start({ command: keepsWords ? fill(known(item)) : asCode(quoted(item)), ...JOB }));

  const item = computed("parallel", ...(sources.length > 0 ? sources : [call.readFile("/dev/stdin")]));
  const several = options.has(...SEVERAL_ITEMS) || sources.filter((word) => SOURCE.test(textOf(word) ?? "")).length > 1;
  if (keepsWords) return start({ command: fill(several ? splitting(item) : item), repeats: true, ...JOB });
  if (!appends && texts.some((text) => QUOTING.test(text))) return [gap("code with an item inside quotes")];
  const command = asCode(known(several ? `\${${ITEM_VARIABLE}}` : `"$${ITEM_VARIABLE}"`));
  return start({ command, assignments: [concat(known(`${ITEM_VARIABLE}=`), item)], repeats: true, ...JOB });
}

function runs(line: CommandLine): Action[] {
  const { operands, options } = line;
  if (options.has("-h", "-V", "--dry-run")) return [UNKNOWN];
  const found = operands.findIndex((word) => SOURCE.test(textOf(word) ?? ""));
  const at = found < 0 ? operands.length : found;
  const sources = operands.slice(at);
  const drain: Action[] = found < 0 && !options.has("-a") ? [{ do: "drain" }] : [];
  // Its config and profiles can add any option, and it keeps files of its own.
  return [
    ...drain,
    ...filesOf(sources).map((file) => read(file)),
    ...jobs(operands.slice(0, at), sources, line),
    UNKNOWN,
  ];
}

export function parallel(): Program {
  return {
    flags: `-0 --null, -k --keep-order, -q --quote, -r --no-run-if-empty, -t --verbose, -u --ungroup, -v, -X, -m, -h, -V
      --xargs, --group, --lb --line-buffer, --tag, --bar, --eta, --progress, --will-cite, --no-notice, --gnu, --shuf
      --dryrun --dry-run, --link, --resume, --resume-failed`,
    values: `-j --jobs, -P --max-procs, -n --max-args, -N --max-replace-args, -L, -I, -d --delimiter, -C --colsep
      --halt-on-error --halt, --timeout, --delay, --retries, --load, --memfree, --nice, --tagstring, --env, --tmpdir
      --res --results`,
    reads: "-a --arg-file",
    writes: "--joblog",
    stopAtOperand: true,
    does: runs,
  };
}
