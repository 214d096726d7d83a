// The settings that a command gives to one run of git, over those in its config files.
import type { Value } from "../../types.js";
import { computed, concat, dropPrefix, known, knownPrefix, splits, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { variableSet } from "../environment.js";

/** More pairs of GIT_CONFIG_KEY_n and GIT_CONFIG_VALUE_n than this are not read. */
const MOST_PAIRS = 64;

/** The section and the name are in any case, and a subsection between them is not: `Remote.origin.URL`. */
function canonical(key: string): string {
  const [first, last] = [key.indexOf("."), key.lastIndexOf(".")];
  if (first === last) return key.toLowerCase();
  return key.slice(0, first).toLowerCase() + key.slice(first, last) + key.slice(last).toLowerCase();
}

/** What `key=value` gives to the wanted key. A key alone is set to true. */
function valueIn(setting: Value, wanted: string): Value | undefined {
  const start = knownPrefix(setting);
  const equals = start.indexOf("=");
  if (equals >= 0) return canonical(start.slice(0, equals)) === wanted ? dropPrefix(setting, equals + 1) : undefined;
  if (setting.known) return canonical(start) === wanted ? known("true") : undefined;
  const mayBeWanted = splits(setting) || wanted.toLowerCase().startsWith(start.toLowerCase());
  return mayBeWanted ? computed("a setting whose key is not known", setting) : undefined;
}

function settingsInVariables({ call }: CommandLine): Value[] {
  const settings: Value[] = [];
  const given = variableSet(call, "GIT_CONFIG_COUNT");
  const count = given ? Number(textOf(given)) : 0;
  if (count <= MOST_PAIRS) {
    for (let pair = 0; pair < count; pair++) {
      const key = concat(call.env(`GIT_CONFIG_KEY_${pair}`), known("="));
      settings.push(concat(key, call.env(`GIT_CONFIG_VALUE_${pair}`)));
    }
  } else settings.push(computed("GIT_CONFIG_COUNT"));
  // Git's own way of handing `-c` to the programs that it starts.
  const parameters = variableSet(call, "GIT_CONFIG_PARAMETERS");
  if (parameters && textOf(parameters) !== "") settings.push(computed("GIT_CONFIG_PARAMETERS", parameters));
  return settings;
}

/** The value that wins for a key: the last of `-c` and `--config-env`, and else of the GIT_CONFIG_… variables. */
export function givenSetting(line: CommandLine, key: string): Value | undefined {
  const { options, call } = line.parent ?? line;
  const wanted = canonical(key);
  let found: Value | undefined;
  for (const setting of settingsInVariables(line)) found = valueIn(setting, wanted) ?? found;
  for (const { name, value } of options.options) {
    const given = value && (name === "-c" || name === "--config-env") ? valueIn(value, wanted) : undefined;
    if (given) found = name === "--config-env" && given.known ? call.env(given.text) : given;
  }
  return found;
}
