// What a lookup needs so that its gh reaches the same GitHub, as the same user, as an invocation's gh does.
import type { Invocation, Value } from "@foreshell/analysis";
import { pathFrom, textOf, variableSet } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import type { Query } from "../types.js";

const PLACES = ["GH_HOST", "GH_REPO"];
const TOKENS = ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

/**
 * A lookup runs before the user has allowed the command, so a config that the command chooses must start no program.
 * These win over its `pager`, `editor` and `browser`. Its aliases cannot replace a command of gh's own.
 */
const NO_PROGRAMS = { GH_PAGER: "cat", GH_EDITOR: "false", GH_BROWSER: "false" };

/** The folder that the command sets in GH_CONFIG_DIR. gh takes a relative one from its own directory. */
export function configFolderOf(call: Invocation): Value | undefined {
  const folder = call.remote ? undefined : variableSet(call, "GH_CONFIG_DIR");
  return folder && textOf(folder) !== "" ? pathFrom(call.cwd, folder) : folder;
}

/** The variables of gh that the command sets to known text. Of those on another machine, only the places. */
export function lookupEnvironment(call: Invocation): Record<string, string> {
  const env: Record<string, string> = {};
  for (const name of call.remote ? PLACES : [...PLACES, ...TOKENS]) {
    const text = textOf(variableSet(call, name));
    if (text !== undefined) env[name] = text;
  }
  const folder = textOf(configFolderOf(call));
  return folder === undefined ? env : { ...env, GH_CONFIG_DIR: folder, ...NO_PROGRAMS };
}

/** The assignments to put before a command in a fix. Tokens stay out of it. */
export function assignmentsOf(env: Query["env"] = {}): string[] {
  return [...PLACES, "GH_CONFIG_DIR"].flatMap((name) => (env[name] ? [`${name}=${quote(env[name])}`] : []));
}

/** For the prose of that fix: " (with your GH_TOKEN)". */
export function tokenReminder(env: Query["env"] = {}): string {
  const names = TOKENS.filter((name) => name in env);
  return names.length > 0 ? ` (with ${names.join(" and ")} set as before)` : "";
}
