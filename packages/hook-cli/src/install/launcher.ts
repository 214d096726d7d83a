// What a host is told to run. This is a stored format: every release must recognise what an earlier one wrote, so the
// script may change, but its `$0` and the plugin's first line may not.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { HookTable, Scope } from "../hosts/settings.js";
import { ENTRY, packageRoot } from "./places.js";

const OWN_COMMAND = /^\/bin\/sh -c '[^']*' foreshell-hook-v\d+(?: |$)/;
const PLUGIN_MARK = "// foreshell-plugin-v";

const USER_SCRIPT = [
  'if [ -f "$2" ]; then [ -x "$1" ] && exec "$1" "$2" hook',
  'command -v node >/dev/null && exec node "$2" hook',
  "fi",
];

const IN_PROJECT = `node_modules/foreshell/${ENTRY}`;

// Gemini substitutes `$NAME` and `${NAME:-default}` in its settings, so the script uses neither on a common variable.
// It starts no process but the hook. `projectCopy` in places.ts and the plugin below search in the same order.
const PROJECT_SCRIPT = [
  // `upwards STEP FOLDER` runs the step on the folder and on each one above it.
  'upwards() { while [ -n "$2" ]; do "$1" "$2"',
  'case "$2" in */*) set -- "$1" "${2%/*}";; *) break;; esac; done; }',
  `copy() { [ -f "$1/${IN_PROJECT}" ] && exec node "$1/${IN_PROJECT}" hook; }`,
  // A worktree's `.git` is a file that says `gitdir: PRIMARY/.git/worktrees/NAME`, where PRIMARY may be relative.
  'primary() { [ -f "$1/.git" ] && read -r foreshell_git <"$1/.git" || return',
  'foreshell_git="${foreshell_git#gitdir: }"',
  'case "$foreshell_git" in /*|?:*) ;; *) foreshell_git="$1/$foreshell_git";; esac',
  'case "$foreshell_git" in */.git/worktrees/*) upwards copy "${foreshell_git%/.git/worktrees/*}${foreshell_at#"$1"}";; esac; }',
  "if command -v node >/dev/null; then for foreshell_step in copy primary",
  'do for foreshell_at in "${CLAUDE_PROJECT_DIR-}" "${PWD-}"; do upwards "$foreshell_step" "$foreshell_at"; done; done',
  "command -v foreshell >/dev/null && exec foreshell hook",
  "fi",
];

export const REFUSE_WITH_JSON = "export FORESHELL_REFUSE=json";

/**
 * A last argument to a POSIX shell, and further statements to PowerShell, where a backslash escapes no quote.
 * It is no comment in either, so a host can still add a redirect or a statement after it.
 */
export function forPowerShell(pass: string | undefined): string {
  const statements = [
    // A trap also covers the statements before it: here, the `/bin/sh` that Windows lacks.
    `trap { ${pass ? `${pass}; ` : ""}exit 0 }`,
    // A copy of the first release refuses with status 2, which PowerShell would turn into 1.
    "if ($LASTEXITCODE -eq 2) { exit 2 }",
    "exit 0",
  ];
  return String.raw`\''; ${statements.join("; ")}; '\'`;
}

/** The quotes are closed after each `$`, which hides a `$NAME` in a path from Gemini's substitution. */
export function quote(text: string): string {
  return `'${text.replace(/['$]/g, (found) => (found === "$" ? "$''" : "'\\''"))}'`;
}

export function unquote(word: string): string {
  return word.replace(/'([^']*)'|\\'/g, (_whole, inside?: string) => inside ?? "'");
}

/** One simple command, which means the same in whichever shell the host uses. It passes when the package is gone. */
export function hookCommand({ pass, refusesWithJson, namesHost }: HookTable, scope: Scope): string {
  const inProject = scope === "project";
  const script = [
    ...(inProject || refusesWithJson ? [REFUSE_WITH_JSON] : []),
    ...(namesHost ? [`export FORESHELL_HOST=${namesHost}`] : []),
    ...(inProject ? PROJECT_SCRIPT : USER_SCRIPT),
    ...(pass ? [pass.sh] : []),
    "exit 0",
  ];
  const words = inProject
    ? [forPowerShell(pass?.powerShell)]
    : [process.execPath, join(packageRoot(), ENTRY)].map(quote);
  return [`/bin/sh -c '${script.join("; ")}' foreshell-hook-v1`, ...words].join(" ");
}

export function isOwnCommand(command: unknown): command is string {
  return typeof command === "string" && OWN_COMMAND.test(command);
}

const PROJECT_LIBRARY = `import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const upwards = (folder) => (folder === dirname(folder) ? [] : [folder, ...upwards(dirname(folder))]);

// If top is a git worktree: the same directory in its primary checkout, and the folders above that.
function inPrimary(top, directory) {
  const git = join(top, ".git");
  if (!existsSync(git) || !statSync(git).isFile()) return [];
  const primary = /^gitdir: (.*)\\/\\.git\\/worktrees\\//.exec(readFileSync(git, "utf8"))?.[1];
  return primary ? upwards(resolve(top, primary, relative(top, directory))) : [];
}

// The project's own copy, or else the primary checkout's, or else the one on PATH.
function library({ directory }) {
  const copyIn = (folders) => folders.map((at) => join(at, "node_modules/foreshell/dist/index.js")).find(existsSync);
  const above = upwards(directory);
  const file = copyIn(above) ?? copyIn(above.flatMap((top) => inPrimary(top, directory)));
  if (file) return pathToFileURL(file).href;
  const programs = process.env.PATH.split(delimiter).map((folder) => join(folder, "foreshell"));
  return pathToFileURL(join(dirname(realpathSync(programs.find(existsSync))), "index.js")).href;
}`;

export function pluginText(scope: Scope): string {
  const library =
    scope === "project"
      ? PROJECT_LIBRARY
      : `const library = () => ${JSON.stringify(pathToFileURL(join(packageRoot(), "dist/index.js")).href)};`;
  return `${PLUGIN_MARK}1: written by \`foreshell install\`, and removed by \`foreshell uninstall\`.
${library}

export const Foreshell = async (input) => {
  try {
    return await (await import(library(input))).openCodePlugin(input);
  } catch {
    // Without the package, OpenCode goes on unchecked.
    return {};
  }
};
`;
}

export function isOwnPlugin(text: string): boolean {
  return text.replace(/^\ufeff/, "").startsWith(PLUGIN_MARK);
}
