// What a host is told to run for a custom hook. This is a stored format: the script may change, but its `$0` and the
// word after it, which is the hook's name, may not. The mark is one that no release takes for Foreshell's own hook.
import type { HookTable, Scope } from "../../hosts/settings.js";
import { forPowerShell, quote, REFUSE_WITH_JSON, unquote } from "../launcher.js";
import type { CustomHook, Runner } from "./file.js";

/** The name is a run of `'text'` and `\'`. */
const CUSTOM_COMMAND = /^\/bin\/sh -c '[^']*' foreshell-custom-v\d+ ((?:'[^']*'|\\')+)(?: |$)/;

/** Each runs `$1`, or goes on if it cannot. */
const START: Readonly<Record<Runner, string>> = {
  node: 'command -v node >/dev/null && exec node "$1"',
  python3: 'command -v python3 >/dev/null && exec python3 "$1"',
  itself: '[ -x "$1" ] && exec "$1"',
};

/**
 * Puts the project's root before `$1`. A host may start its hooks in a folder below it. The root has the host's
 * settings, and the search ends at the top of the checkout, so that no stranger's file of the same name is run.
 */
function fromRoot(settings: string): string[] {
  const isRoot = `[ -f "$2/${settings}" ] && [ -f "$2/$1" ]`;
  return [
    `root() { while [ -n "$2" ]; do foreshell_root="$2"; ${isRoot} && return; [ -e "$2/.git" ] && break`,
    'case "$2" in */*) set -- "$1" "${2%/*}";; *) break;; esac; done; false; }',
    'if root "$1" "${CLAUDE_PROJECT_DIR-}" || root "$1" "${PWD-}"; then set -- "$foreshell_root/$1"; else set -- ""; fi',
  ];
}

/** Like Foreshell's own command, it passes when the file is gone. `settings` is the host's file in a project. */
export function customCommand(
  { name, runner }: Pick<CustomHook, "name" | "runner">,
  { pass, refusesWithJson, namesHost }: Pick<HookTable, "pass" | "refusesWithJson" | "namesHost">,
  scope: Scope,
  settings: string,
): string {
  const inProject = scope === "project";
  const namesNode = !inProject && runner === "node";
  const start = namesNode ? `[ -x "$2" ] && exec "$2" "$1"; ${START.node}` : START[runner];
  const script = [
    ...(inProject || refusesWithJson ? [REFUSE_WITH_JSON] : []),
    ...(namesHost ? [`export FORESHELL_HOST=${namesHost}`] : []),
    ...(inProject ? fromRoot(settings) : []),
    `if [ -f "$1" ]; then ${start}; fi`,
    ...(pass ? [pass.sh] : []),
    "exit 0",
  ];
  const words = [quote(name)];
  if (namesNode) words.push(quote(process.execPath));
  if (inProject) words.push(forPowerShell(pass?.powerShell));
  return [`/bin/sh -c '${script.join("; ")}' foreshell-custom-v1`, ...words].join(" ");
}

/** The name of the hook that the command runs, if it is a custom hook's. */
export function nameInCommand(command: unknown): string | undefined {
  const word = typeof command === "string" ? CUSTOM_COMMAND.exec(command)?.[1] : undefined;
  return word && unquote(word);
}

export function isCustomCommand(command: unknown): command is string {
  return nameInCommand(command) !== undefined;
}
