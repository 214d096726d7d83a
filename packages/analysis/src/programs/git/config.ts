// `git config`, in both its forms: `git config set a.b c` and `git config a.b c`.
import { computed, concat, known, splits, textOf } from "../../values/value.js";
import { read, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { variableSet } from "../environment.js";
import { command } from "./command.js";
import { editsConfig } from "./editing.js";
import { records } from "./places.js";

const CHANGES = ["set", "unset", "unset-all", "add", "replace-all", "rename-section", "remove-section", "edit"];
const QUESTIONS = ["list", "get", "get-all", "get-regexp", "get-urlmatch", "get-color", "get-colorbool"];

function changesConfig({ options, operands }: CommandLine): boolean {
  const asks = (verb: string): boolean => textOf(operands[0]) === verb || options.has(`--${verb}`);
  if (CHANGES.some(asks)) return true;
  return !QUESTIONS.some(asks) && (operands.length > 1 || operands.some(splits));
}

/** The second is written if it exists and the first does not. */
export function writesGlobalConfig(call: CommandLine["call"]): Action[] {
  const home = call.env("HOME");
  const folder = variableSet(call, "XDG_CONFIG_HOME") ?? concat(home, known("/.config"));
  return [write(concat(home, known("/.gitconfig"))), write(concat(folder, known("/git/config")))];
}

function configures(line: CommandLine): readonly Action[] {
  const { options, call } = line;
  const file = options.last("--file");
  if (!changesConfig(line)) return file ? [read(file)] : [];
  if (file) return [read(file), write(file)];
  if (options.has("--system")) return [write(concat(computed("the system's config folder"), known("/gitconfig")))];
  return options.has("--global") ? writesGlobalConfig(call) : records(line);
}

export const CONFIG: Catalogue = {
  config: () =>
    command({
      flags: `--global, --system, --local, --worktree, --get, --get-all, --get-regexp, --get-urlmatch, --get-color
        --get-colorbool, -l --list, --add, --replace-all, --unset, --unset-all, --rename-section, --remove-section
        -e --edit, --all, --regexp, --fixed-value, --append, -z --null, --name-only, --show-origin, --show-scope
        --show-names, --bool, --int, --bool-or-int, --bool-or-str, --path, --expiry-date, --includes`,
      values: "-f --file, --blob, -t --type, --value, --url, --default, --comment",
      does: configures,
      edits: editsConfig,
    }),
};
