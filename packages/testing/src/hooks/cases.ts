import { causeOf, isObject, type JsonObject } from "@foreshell/hook-cli/internal";
import { flawOf } from "../properties/trial.js";
import type { Case } from "../properties/types.js";

/** A case, or what is wrong with it and where. */
type Entry = Case | string;

function entry(where: string, command: unknown, expect: Case["expect"]): Entry {
  if (typeof command !== "string") return `${where}: the command must be a string`;
  const flaw = flawOf(command);
  return flaw ? `${where}: the command cannot be tested, as ${flaw}` : { command, expect };
}

function readLine(line: string, where: string): Entry {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    return `${where}: not JSON (${causeOf(error)})`;
  }
  if (!isObject(value)) return `${where}: not a JSON object`;
  const { command, expect } = value;
  if (expect === "deny" || expect === "warn" || expect === "allow") return entry(where, command, expect);
  return `${where}: "expect" must be "deny", "warn" or "allow"`;
}

function readList(name: string, commands: unknown, expect: Case["expect"]): Entry[] {
  if (!Array.isArray(commands)) return [`"${name}" must be a list of commands`];
  return commands.map((command, index) => entry(`${name}[${index}]`, command, expect));
}

function asLists(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) && !("command" in value) && ("fires" in value || "quiet" in value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Reads JSON lines of `{ command, expect }`, or one object `{ fires, quiet }`. */
export function readCases(content: string): { cases: Case[]; problems: string[] } {
  const text = content.replace(/^\ufeff/, "");
  const lists = asLists(text);
  const entries = lists
    ? [...readList("fires", lists.fires ?? [], "fire"), ...readList("quiet", lists.quiet ?? [], "allow")]
    : text.split("\n").flatMap((line, index) => (line.trim() === "" ? [] : [readLine(line, `line ${index + 1}`)]));
  const cases = entries.filter((item) => typeof item !== "string");
  const problems = entries.filter((item) => typeof item === "string");
  if (problems.length === 0 && cases.every(({ expect }) => expect === "allow"))
    problems.push("no case must fire, so a hook that does nothing would pass");
  return { cases, problems };
}
