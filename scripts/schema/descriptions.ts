// What an editor shows for each key of a config file. It is kept apart from the format, which the hook has to load.

/** By the path of the key. A detector's own description is its summary. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  $schema: "The JSON Schema of this file, for your editor",
  version: "The version of this format",
  ledger: "false stops the hook from recording what it said",
  repair: "false makes the hook refuse a command that it would have repaired",
  plugins: "Packages or files that export detectors. Honoured only in your own config, or with --config",

  detectors: "By id: a severity, or an object with the severity and options",
  "detectors.*.severity": "deny refuses the command, and warn lets it run with a note",
  "detectors.*.warnings": "false drops this detector's warnings, and keeps its refusals",
  "detectors.*.waivable":
    "false makes a waiver in the command count for nothing. A fail-closed detector is never waived",
  "detectors.*.failClosed": "false only warns when something is unknown or cannot be read",
  "detectors.foreground-wait.seconds": "The shortest sleep that is reported",
  "detectors.masked-exit-status.strict": "Refuse every mutation whose status a pipe hides",
  "detectors.pr-body-stamp.stamps":
    "What a stamp line starts with. Setting this or failClosed makes the detector fail-closed",
  "detectors.self-matching-process.commandInArgv": "Whether the agent's shell has the whole command in its arguments",
  "detectors.shared-tree-git.trees": "The shared checkouts; relative paths start at this file's folder",
  "detectors.unverified-merge.trunks": "The branches that count as the trunk",
  "detectors.unverified-merge.checks": "Your own landing checks, with {pr} for the number of the pull request",
  "detectors.worktree-root.roots": "The folders that worktrees belong in; relative paths start at this file's folder",

  wrappers: "More programs that run their arguments as a command",
  "wrappers.command": "The program and any subcommands; end with -- when the command follows the first --",
  "wrappers.values": "Its options that take a value, each with all its spellings",
  "wrappers.operands": "How many operands of its own stand before the command",
  "wrappers.remote": "The command runs on another machine or in a container",

  mutations: "More commands whose failure must not be hidden",
  "mutations.command": "The program and any subcommands",
  "mutations.with": "It is a mutation only with one of these options",
  "mutations.unless": "The options that make it a dry run",
  "mutations.values": "Its options that take a value",
};

export function descriptionOf(path: readonly string[]): string {
  const [section, , option] = path;
  const description = DESCRIPTIONS[path.join(".")] ?? DESCRIPTIONS[`${section}.*.${option}`];
  if (description === undefined) throw new Error(`Describe ${path.join(".")} in scripts/schema/descriptions.ts.`);
  return description;
}
