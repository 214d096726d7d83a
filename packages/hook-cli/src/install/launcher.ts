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

// Gemini substitutes `$NAME` and `${NAME:-default}` in its settings, so the script uses neither on a common variable.
const PROJECT_SCRIPT = [
  'if command -v node >/dev/null; then for foreshell_at in "${CLAUDE_PROJECT_DIR-}" "${PWD-}"',
  `do while [ -n "$foreshell_at" ]; do set -- "$foreshell_at/node_modules/foreshell/${ENTRY}"`,
  '[ -f "$1" ] && exec node "$1" hook',
  'case "$foreshell_at" in */*) foreshell_at="${foreshell_at%/*}";; *) break;; esac',
  "done; done",
  "command -v foreshell >/dev/null && exec foreshell hook",
  "fi",
];

/** The quotes are closed after each `$`, which hides a `$NAME` in a path from Gemini's substitution. */
function quote(text: string): string {
  return `'${text.replace(/['$]/g, (found) => (found === "$" ? "$''" : "'\\''"))}'`;
}

/** One simple command, which means the same in whichever shell the host uses. It passes when the package is gone. */
export function hookCommand({ pass }: HookTable, scope: Scope): string {
  const script = [...(scope === "user" ? USER_SCRIPT : PROJECT_SCRIPT), ...(pass ? [pass] : []), "exit 0"];
  const paths = scope === "user" ? [process.execPath, join(packageRoot(), ENTRY)] : [];
  return [`/bin/sh -c '${script.join("; ")}' foreshell-hook-v1`, ...paths.map(quote)].join(" ");
}

export function isOwnCommand(command: unknown): command is string {
  return typeof command === "string" && OWN_COMMAND.test(command);
}

const PROJECT_LIBRARY = `import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

// The project's own copy, or else the one on PATH.
function library({ directory }) {
  for (let folder = directory; folder !== dirname(folder); folder = dirname(folder)) {
    const file = join(folder, "node_modules/foreshell/dist/index.js");
    if (existsSync(file)) return pathToFileURL(file).href;
  }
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
