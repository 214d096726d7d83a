// When git opens an editor, in a call without a terminal. `merge`, `revert` and `cherry-pick` then do so only if asked.
import { knownPrefix } from "../../values/value.js";
import type { CommandLine, Editing } from "../description.js";
import { variableSet } from "../environment.js";

const EDITOR = "GIT_EDITOR";
const EDITOR_SETTING = /^core\.editor=/i;
const SEQUENCE_SETTING = /^sequence\.editor=/i;
/** `--fixup=amend:abc` and `--fixup=reword:abc` ask for a new message. */
const FIXUP_WITH_MESSAGE = /^(?:amend|reword):/;
const DRY_RUNS = ["--dry-run", "--short", "--porcelain", "--long"];

function sets(line: CommandLine, setting: RegExp, ...variables: string[]): boolean {
  const settings = line.parent?.options.all("-c") ?? [];
  if (settings.some((word) => setting.test(knownPrefix(word)))) return true;
  return variables.some((name) => variableSet(line.call, name) !== undefined);
}

function opens(line: CommandLine, editing: Omit<Editing, "variable">): Editing | undefined {
  const isChosen = sets(line, EDITOR_SETTING, EDITOR, "VISUAL", "EDITOR");
  // A word that is not known may hold `-m`.
  const mayHoldOption = line.operands.some((word) => !word.known && knownPrefix(word) === "");
  return isChosen || mayHoldOption ? undefined : { ...editing, variable: EDITOR };
}

/** Undefined when neither `--edit` nor `--no-edit` is given. */
function asksToEdit({ options }: CommandLine): boolean | undefined {
  const last = options.options.findLast(({ name }) => name === "--edit" || name === "--no-edit");
  return last && last.name === "--edit";
}

export function editsCommit(line: CommandLine): Editing | undefined {
  const { options } = line;
  const fixup = options.last("--fixup");
  const isPlainFixup = fixup !== undefined && !FIXUP_WITH_MESSAGE.test(knownPrefix(fixup));
  const isGiven = isPlainFixup || options.has("--message", "--file", "--reuse-message");
  if (options.has(...DRY_RUNS) || !(asksToEdit(line) ?? !isGiven)) return undefined;
  const isReady = isGiven || options.has("--amend", "--reedit-message", "--squash");
  return opens(line, { subject: "the commit message", textOption: "-m", isReady });
}

export function editsTag(line: CommandLine): Editing | undefined {
  const { options } = line;
  const isGiven = options.has("--message", "--file");
  const lacksMessage = options.has("--annotate", "--sign", "--local-user") && !isGiven;
  if (!lacksMessage && !asksToEdit(line)) return undefined;
  return opens(line, { subject: "the tag's message", textOption: "-m", isReady: isGiven });
}

/** For a subcommand that has a message ready, and shows it only with `--edit` or one of these options. */
export function editsWith(...names: string[]): (line: CommandLine) => Editing | undefined {
  return (line) =>
    asksToEdit(line) || line.options.has(...names)
      ? opens(line, { subject: "the commit message", isReady: true })
      : undefined;
}

export function editsRebase(line: CommandLine): Editing | undefined {
  if (!line.options.has("--interactive", "--edit-todo")) return editsWith("--continue")(line);
  if (sets(line, SEQUENCE_SETTING, "GIT_SEQUENCE_EDITOR")) return undefined;
  return opens(line, { subject: "the list of steps", isReady: line.options.has("--autosquash", "--exec") });
}

export function editsConfig(line: CommandLine): Editing | undefined {
  return asksToEdit(line) ? opens(line, { subject: "the config" }) : undefined;
}
