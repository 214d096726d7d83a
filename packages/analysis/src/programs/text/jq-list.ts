// What a jq filter makes of a list. Only the outline of a filter is read: its stages, and how each one starts.

export interface ListUse {
  /** "count" is a number; "test" is true or false; "items" is one result for each item; "list" is an array. */
  readonly gives: "count" | "test" | "items" | "list";
  /** It leaves some items out, or asks about some: `select(…)`, `any(…)`. */
  readonly selects: boolean;
}

/** A string, or any one character. */
const TOKEN = /"(?:[^"\\]|\\.)*"|[^]/g;
const OPENING = "([{";
const CLOSING = ")]}";
/** `length > 0` */
const COMPARED_LENGTH = /^length\s*(?:[<>]=?|[=!]=)\s*\d$/;
/** `any(.name == "bug")`, `index("bug")` */
const QUESTION = /^(?:any|all|index|contains)\b/;
/** `map(.id)`, `[.[] | .id]`, `unique_by(.id)` */
const KEEPS_LIST = /^(?:\.$|\[\s*\.\[\].*\]$|(?:map|sort|sort_by|unique|unique_by|reverse)\b)/s;
const SELECTS = /\bselect\s*\(/;

/** Cuts a filter at each `|` that is outside brackets and strings. */
function stagesOf(filter: string): string[] {
  const stages: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of filter.matchAll(TOKEN)) {
    if (OPENING.includes(token)) depth++;
    if (CLOSING.includes(token)) depth--;
    if (token !== "|" || depth > 0) continue;
    stages.push(filter.slice(start, index).trim());
    start = index + 1;
  }
  return [...stages, filter.slice(start).trim()];
}

/** `.jobs[]` of an object is `.[]` of its list. */
function withoutMember(filter: string, member: string): string | undefined {
  const start = new RegExp(`^(\\s*\\[?\\s*)\\.${member}\\b`);
  return start.test(filter) ? filter.replace(start, "$1.") : undefined;
}

/** The input is the list, or an object that has it as `member`. Undefined for a filter that does anything else. */
export function listUseOf(filter: string, member: string | undefined): ListUse | undefined {
  const onList = member === undefined ? filter : withoutMember(filter, member);
  if (onList === undefined) return undefined;
  const selects = SELECTS.test(onList);
  const stages = stagesOf(onList);
  const rest = stages.slice(stages.findIndex((stage) => !KEEPS_LIST.test(stage)));
  const [stage = ""] = rest;
  if (KEEPS_LIST.test(stage)) return { gives: "list", selects };
  if (stage.startsWith(".[]")) return { gives: "items", selects };
  if (rest.length > 1) return undefined;
  if (stage === "length") return { gives: "count", selects };
  if (COMPARED_LENGTH.test(stage)) return { gives: "test", selects };
  return QUESTION.test(stage) ? { gives: "test", selects: true } : undefined;
}
