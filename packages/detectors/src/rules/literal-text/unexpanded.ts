// A `$(…)` or a variable in a quoted heredoc, which is published as it is written.
import { originsOf } from "@foreshell/analysis";
import { describedProgram, piecesOf } from "@foreshell/analysis/internal";
import type { Assignment, Heredoc, Node, Span } from "@foreshell/lexer";
import { perCheck } from "../../engine/state.js";
import type { Edit } from "../../shared/correction.js";
import { isMention } from "../../shared/prose/mention.js";
import type { Published } from "../../shared/prose/published.js";
import { excerpt } from "../../shared/wording.js";
import { nodesOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import type { Fault } from "./fault.js";
import { withCodeBlanked } from "./markdown.js";

/** `$NAME`, `${NAME}`, or `$(program words)` on one line. */
const EXPANSION =
  /(?<!\\)\$(?:(?<bare>[A-Za-z_]\w*)|\{(?<braced>[A-Za-z_]\w*)\}|\((?<program>[a-z][\w-]*)(?: [^()\n]{0,200})?\))/g;
/** What an unquoted heredoc would not keep as it is. */
const SPECIAL = /[\\`$]/g;
const PLAIN_DELIMITER = /^\w+$/;
/** A text that names one of these talks about it. No fix may publish its value. */
const SECRET = /token|secret|passw|credential|key$/i;
/** How much of a line tells whether it talks about an expansion. */
const NEARBY = 40;

interface Expansion extends Span {
  readonly text: string;
  /** Nothing else explains it: a variable that is set and never used, or a `$(…)` that is a whole line. */
  readonly isSure: boolean;
}

/** In `A=1 cmd` the variable is for `cmd` alone. */
function lastingAssignments(node: Node): readonly Assignment[] {
  if (node.kind !== "simple") return [];
  return node.words.length === 0 ? node.assignments : node.words.filter((word) => word.kind === "assignment");
}

const variablesOf = perCheck((context) => {
  /** Where each is first set. */
  const set = new Map<string, number>();
  /** Where each is first expanded. */
  const used = new Map<string, number>();
  for (const node of nodesOf(context)) {
    if (node.kind === "parameter" && !used.has(node.name)) used.set(node.name, node.start);
    if (node.kind === "for" && !set.has(node.name)) set.set(node.name, node.start);
    for (const { name, end } of lastingAssignments(node)) if (!set.has(name)) set.set(name, end);
  }
  // One that is used before it is set comes from outside: `PATH=$PATH:bin`.
  for (const [name, at] of set) if (SECRET.test(name) || (used.get(name) ?? Infinity) < at) set.delete(name);
  return { set, used };
});

const heredocsByStart = perCheck((context) => {
  const heredocs = new Map<number, { heredoc: Heredoc; delimiter: Span }>();
  for (const node of nodesOf(context)) {
    if (node.kind === "redirect" && node.heredoc)
      heredocs.set(node.heredoc.start, { heredoc: node.heredoc, delimiter: node.target });
  }
  return heredocs;
});

function expansionsIn(heredoc: Heredoc, context: Context<unknown>): Expansion[] {
  const { set, used } = variablesOf(context);
  const body = context.source.slice(heredoc.start, heredoc.end);
  const prose = withCodeBlanked(body);
  const found: Expansion[] = [];
  for (const { 0: text, index, groups = {} } of prose.matchAll(EXPANSION)) {
    const end = index + text.length;
    const before =
      body
        .slice(Math.max(0, index - NEARBY), index)
        .split("\n")
        .at(-1) ?? "";
    const after = body.slice(end, end + NEARBY).split("\n", 1)[0] ?? "";
    const name = groups["bare"] ?? groups["braced"];
    const isSure = name === undefined ? (before + after).trim() === "" : !used.has(name);
    // `$(CC)` and `$(document)` are other languages'.
    const isOurs =
      name === undefined
        ? describedProgram(groups["program"] ?? "") !== undefined
        : (set.get(name) ?? Infinity) < heredoc.start;
    if (!isOurs || !body.startsWith(text, index) || (!isSure && isMention(before, after))) continue;
    found.push({ text, isSure, start: heredoc.start + index, end: heredoc.start + end });
  }
  return found;
}

/** Takes the quotes off the delimiter, and escapes everything else that they protected. */
function expandOnly(wanted: readonly Span[], heredoc: Heredoc, delimiter: Span, source: string): Edit[] | undefined {
  const body = source.slice(heredoc.start, heredoc.end);
  // An escaped backtick is a fault of its own, with another cure.
  if (!PLAIN_DELIMITER.test(heredoc.delimiter) || body.includes("\\`")) return undefined;
  const edits: Edit[] = [{ start: delimiter.start, end: delimiter.end, text: heredoc.delimiter }];
  let next = 0;
  for (const { index } of body.matchAll(SPECIAL)) {
    const at = heredoc.start + index;
    while ((wanted[next]?.end ?? Infinity) <= at) next++;
    if (at < (wanted[next]?.start ?? Infinity)) edits.push({ start: at, end: at, text: "\\" });
  }
  // zsh would read `$v:h` as a modifier and `$v[1]` as a subscript.
  for (const { start, end } of wanted) {
    const isBare = !"({".includes(source.charAt(start + 1));
    if (isBare && [":", "["].includes(source.charAt(end)))
      edits.push({ start, end, text: `\${${source.slice(start + 1, end)}}` });
  }
  return edits;
}

export function unexpandedFaults({ name, text, form }: Published, context: Context<unknown>): Fault[] {
  const pieces = piecesOf(text).filter((piece) => typeof piece === "string");
  // In JSON, `$owner` may be a variable of a GraphQL query.
  if (form === "json" || !pieces.some((piece) => piece.search(EXPANSION) >= 0)) return [];
  return originsOf(text).flatMap((origin): Fault[] => {
    const written = origin.kind === "heredoc" && origin.quoted && heredocsByStart(context).get(origin.span.start);
    if (!written) return [];
    const found = expansionsIn(written.heredoc, context);
    const first = found.find(({ isSure }) => isSure) ?? found[0];
    // Something on the way may have filled it in.
    if (!first || !pieces.some((piece) => piece.includes(first.text))) return [];
    return [
      {
        message: `The ${name} will say ${excerpt(first.text)} as it is written: nothing is expanded in a heredoc with a quoted delimiter.`,
        advice:
          "For its value, take the quotes off the delimiter and escape every other $, backtick and backslash. To show it as it is, put it in a code span.",
        severity: first.isSure ? undefined : "warn",
        mayBeMeant: true,
        edits: () => expandOnly(found, written.heredoc, written.delimiter, context.source),
      },
    ];
  });
}
