import { causeOf, isObject, parseSettings, SettingsSyntaxError, type JsonObject } from "@foreshell/hook-cli/internal";
import { flawOf } from "../properties/trial.js";
import type { Case, Expectation } from "../properties/types.js";
import type { Host } from "./hosts.js";

/** A case, or what is wrong with it and where. */
type Entry = (Case & { readonly where: string }) | string;

const EXPECTATIONS: readonly Expectation[] = ["deny", "warn", "allow", "ask", "approve", "not-approved", "rewrite"];
const LISTS: Readonly<Record<string, Expectation>> = {
  fires: "fire",
  quiet: "allow",
  asks: "ask",
  approves: "approve",
  notApproved: "not-approved",
  rewrites: "rewrite",
};
/** A line that holds a case: `{"command": "ls", "expect": "allow"}`. */
const CASE_LINE = /^\s*\{.*"expect"\s*:/;
/** The comma of `{…},`, which makes JSON lines look like the inside of a list. */
const COMMA_AFTER_OBJECT = /(?<=\}),\s*$/;

function entry(where: string, command: unknown, expect: Expectation, to?: unknown): Entry {
  if (typeof command !== "string") return `${where}: the command must be a string`;

  if (expect !== "rewrite" || to === undefined) return { where, command, expect };
  return typeof to === "string" && to !== command
    ? { where, command, expect, to }
    : `${where}: "to" must be another command`;
}

function readObject(value: unknown, where: string): Entry {
  if (!isObject(value)) return `${where}: not a JSON object`;
  const expect = EXPECTATIONS.find((name) => name === value.expect);
  if (!expect) return `${where}: "expect" must be one of ${EXPECTATIONS.join(", ")}`;
  return entry(where, value.command, expect, value.to);
}

async function readLines(lines: readonly string[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const [index, line] of lines.entries()) {
    const where = `line ${index + 1}`;
    try {
      const value = await parseSettings(line.replace(COMMA_AFTER_OBJECT, ""));
      if (value !== undefined) entries.push(readObject(value, where));
    } catch (error) {
      entries.push(`${where}: not JSON (${causeOf(error).replace("not valid JSON: ", "")})`);
    }
  }
  return entries;
}

function readLists(lists: JsonObject): Entry[] {
  return Object.entries(LISTS).flatMap(([name, expect]) => {
    const items = lists[name] ?? [];
    if (!Array.isArray(items)) return [`"${name}" must be a list of commands`];
    return items.map((item: unknown, index) => {
      const where = `${name}[${index}]`;
      return expect === "rewrite" && isObject(item)
        ? entry(where, item.command, expect, item.to)
        : entry(where, item, expect);
    });
  });
}

async function readEntries(text: string): Promise<Entry[]> {
  const lines = text.split(/\r\n?|\n/);
  let value: unknown;
  try {
    value = await parseSettings(text);
  } catch (error) {
    if (!(error instanceof SettingsSyntaxError)) throw error;
    const opening = lines.find((line) => /^\s*[[{]/.test(line)) ?? "";
    return CASE_LINE.test(opening) ? readLines(lines) : [`line ${error.line}: ${error.message}`];
  }
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.map((item, index) => readObject(item, `case ${index + 1}`));
  if (isObject(value) && !("command" in value) && Object.keys(LISTS).some((name) => name in value))
    return readLists(value);
  return [readObject(value, "line 1")];
}

export function needsAnswer({ expect }: Case): boolean {
  return expect !== "allow" && expect !== "not-approved";
}

/** Reads `{ command, expect }` as JSON lines or a list, or one object of lists such as `{ fires, quiet }`. */
export async function readCases(text: string, shell?: Case["shell"]): Promise<{ cases: Case[]; problems: string[] }> {
  const entries = (await readEntries(text)).map((item) => {
    if (typeof item === "string") return item;
    const { where, ...given } = item;
    const flaw = flawOf(given.command, shell);
    return flaw ? `${where}: the command cannot be tested, as ${flaw}` : given;
  });
  const cases = entries.filter((item) => typeof item !== "string");
  const problems = entries.filter((item) => typeof item === "string");
  if (problems.length === 0 && !cases.some(needsAnswer))
    problems.push("no case must fire or be approved, so a hook that does nothing would pass");
  return { cases, problems };
}

/** The cases as far as this host can honour them. */
export function casesFor(host: Host, cases: readonly Case[]): Case[] {
  return cases.flatMap((given): Case[] => {
    const { command, expect } = given;
    if (expect === "ask" && !host.asks) return [{ command, expect: "deny" }];
    if (expect === "rewrite" && !host.rewrite) return [{ command, expect: "fire" }];
    const isAboutApproval = expect === "approve" || expect === "not-approved";
    return isAboutApproval && !host.approves ? [] : [given];
  });
}
