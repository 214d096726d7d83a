import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const probes = {
  bash: ["bash", "-c", "[[ $BASH_VERSION == 5.2.* ]]"],
  zsh: ["zsh", "-c", "true"],
  git: ["git", "--version"],
  gh: ["gh", "--version"],
  jq: ["jq", "--version"],
  procps: ["pgrep", "--version"],
  "pid-namespace": ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "true"],
  sandbox: ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "strace", "-qqe", "none", "true"],
};
const present = new Map();

/**
 * Skips the test, saying why, unless this machine has each of the named programs ("bash" means bash 5.2).
 * `.ci/run` sets FORESHELL_NO_SKIP, which makes that skip a failure.
 */
export function needs(context, ...names: (keyof typeof probes)[]) {
  for (const name of names) {
    const [program, ...args] = probes[name];
    if (!present.has(name)) present.set(name, spawnSync(program, args, { stdio: "ignore" }).status === 0);
    if (!present.get(name)) skip(context, `needs ${name}, but this fails here: ${probes[name].join(" ")}`);
  }
}

export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** As `needs`, for programs of which any release will do. */
export function needsOnPath(context, ...programs: string[]) {
  for (const program of programs) if (!isOnPath(program)) skip(context, `needs ${program}, which is not on PATH`);
}

function skip(context, reason: string) {
  if (process.env.FORESHELL_NO_SKIP) throw new Error(reason);
  context.skip(reason);
}
