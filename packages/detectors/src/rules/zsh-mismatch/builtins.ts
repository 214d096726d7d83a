// Builtins that zsh lacks, or in which it differs.
import { parseOptions, type Invocation, type Value } from "@foreshell/analysis";
import { onlyHole, piecesOf, showValue, textOf } from "@foreshell/analysis/internal";
import { insertion, outlineOf } from "../../shared/outline.js";
import type { Context, Edit } from "../../types.js";
import { isAtTop, quoteAt, type Fault, type SurpriseOf } from "./fault.js";

const READ_LINES = 'Read the lines with `lines=("${(@f)$(command)}")`, and count them from 1';
const NO_REFERENCES = "Read the other variable with `${(P)name}`";
/** By the builtin, and the option if only that is missing: what to do instead. */
const BASH_ONLY: Readonly<Record<string, string>> = {
  mapfile: READ_LINES,
  readarray: READ_LINES,
  shopt: "Use `setopt`, as in `setopt nullglob`; `**` needs no option",
  compgen: "Run that part with `bash -c`",
  "read -a": "Use `read -A`, and count the elements from 1",
  "read -p": "Print the prompt first, and drop `-p`",
  "read -n": "Use `read -u 0 -k COUNT`",
  "read -N": "Use `read -u 0 -k COUNT`",
  "declare -n": NO_REFERENCES,
  "typeset -n": NO_REFERENCES,
  "local -n": NO_REFERENCES,
  "export -f": "Define the function in the text that the other shell runs",
  "type -t": "Use `whence -w`",
  "wait -n": "Wait for each process by its id",
};
const READ_VALUES = ["-d", "-t", "-u"];
const JSON_READERS = ["jq", "gojq", "jaq"];
const ECHO_OPTION = /^-[neE]+$/;
/** An escape of JSON that zsh's `echo` decodes. */
const DECODED_ESCAPE = /\\[\\bfnrtu]/;
const STARTS_AS_JSON = /^\s*(\{\s*"|\[\s*[{"])/;

function readsJson({ program, argv }: Invocation): boolean {
  const words = argv.map((word) => textOf(word) ?? "");
  if (JSON_READERS.includes(program ?? "")) return !words.includes("-R") && !words.includes("--raw-input");
  return (
    program?.startsWith("python") === true && words.some((word) => word === "json.tool" || word.includes("json.load"))
  );
}

/** The next stage of its pipeline. The analysis may know the text, and then has no hole to find readers by. */
function nextStage({ stdout, index }: Invocation, { analysis }: Context<unknown>): Invocation | undefined {
  return stdout.kind === "pipe" ? analysis.invocations[index + 1] : undefined;
}

/** A whole document that some program or file gave. */
function isUnknownText(value: Value): boolean {
  const kind = onlyHole(value)?.kind;
  return kind !== undefined && kind !== "glob" && kind !== "status" && kind !== "temporary";
}

function goesToJsonReader(call: Invocation, context: Context<unknown>): boolean {
  if (call.stdout.kind === "file") return showValue(call.stdout.path).endsWith(".json");
  const reader = nextStage(call, context);
  return reader !== undefined && readsJson(reader);
}

function echoFault(call: Invocation, surprise: SurpriseOf<"builtin">, context: Context<unknown>): Fault | undefined {
  const [, first] = call.argv;
  const option = textOf(first) ?? "";
  const hasChosen = ECHO_OPTION.test(option) && option.toLowerCase().includes("e");
  if (hasChosen || call.stdout.kind === "caller" || call.stdout.kind === "discarded") return undefined;
  const words = call.argv.slice(ECHO_OPTION.test(option) ? 2 : 1);
  const text = words
    .flatMap(piecesOf)
    .filter((piece) => typeof piece === "string")
    .join("");
  const isBroken = STARTS_AS_JSON.test(text) && DECODED_ESCAPE.test(text);
  const mayBreak = words.some(isUnknownText) && goesToJsonReader(call, context);
  if (!isBroken && !mayBreak) return undefined;
  const isEditable = quoteAt(surprise, context) && context.source.startsWith("echo ", call.span.start);
  return {
    kind: "echo-json",
    span: call.span,
    refuses: isBroken,
    message: `zsh's \`echo\` decodes backslashes, which breaks ${isBroken ? "this JSON" : "any JSON that has a `\\n` in a string"}.`,
    advice: "Use `echo -E`, or `printf '%s\\n'`",
    edits: isEditable ? [insertion(call.span.start + "echo".length, " -E")] : undefined,
  };
}

function jobsFault(call: Invocation): Fault | undefined {
  if (call.stdout.kind !== "captured" && call.stdout.kind !== "pipe") return undefined;
  const readers = call.readers();
  // Without an argument, `wait` waits for all jobs.
  if (readers.length > 0 && readers.every(({ program }) => program === "wait")) return undefined;
  return {
    kind: "jobs",
    span: call.span,
    refuses: false,
    message: "In zsh, `jobs` lists nothing inside `$(…)` or a pipeline.",
    advice: 'Keep each id as its job starts, with `pids+=($!)`, and use `"${pids[@]}"`',
    edits: undefined,
  };
}

/** `read -ra words` as `read -rA words`. */
function readIntoArray(call: Invocation, context: Context<unknown>): Edit[] | undefined {
  const outline = outlineOf(context);
  const words = outline.commandAt(call.span)?.words ?? [];
  const option = words.at(-2);
  const isLastOption = option && /^-r?a$/.test(context.source.slice(option.start, option.end));
  return isLastOption ? [{ start: option.end - 1, end: option.end, text: "A" }] : undefined;
}

function bashOnlyFault(
  call: Invocation,
  surprise: SurpriseOf<"builtin">,
  context: Context<unknown>,
): Fault | undefined {
  const { program = "", status, stderr, span } = call;
  const given = parseOptions(call.argv.slice(1), {
    values: program === "read" ? READ_VALUES : [],
    stopAtOperand: true,
  });
  const spellings = [program, ...given.options.map(({ name }) => `${program} ${name}`)];
  const missing = spellings.find((spelling) => Object.hasOwn(BASH_ONLY, spelling));
  // `shopt -s nullglob 2>/dev/null || setopt nullglob` is written for both shells.
  const isAllowedToFail =
    stderr.kind === "discarded" || (status.kind !== "hidden" && status.gates.onFailure.length > 0);
  if (!missing || surprise.shellTested || (program === "shopt" && isAllowedToFail)) return undefined;
  return {
    kind: missing,
    span,
    refuses: false,
    message: `zsh does not have bash's \`${missing}\`, so that step fails.`,
    advice: BASH_ONLY[missing] ?? "",
    edits: missing === "read -a" && isAtTop(surprise, context) ? readIntoArray(call, context) : undefined,
  };
}

export function builtinFault(surprise: SurpriseOf<"builtin">, context: Context<unknown>): Fault | undefined {
  const call = context.analysis.invocations[surprise.at];
  if (!call) return undefined;
  if (call.program === "echo") return echoFault(call, surprise, context);
  return call.program === "jobs" ? jobsFault(call) : bashOnlyFault(call, surprise, context);
}
