// Checkouts with a stash, for the tests of unpaired-stash.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPorts } from "../../hook-cli/src/ports/index.js";
import { builtinDetectors, check } from "../src/index.js";

const START = `git init -q -b main; git config maintenance.auto false; mkdir src
  for f in src/a b old0 old1 old2; do echo 1 >$f; done; git add -A; git commit -qm first`;
const older = (...numbers: number[]) => numbers.map((n) => `echo 2 >>old${n}; git stash -qm old${n}`).join("\n");
const THREE = older(2, 1, 0);

export const STATES = {
  empty: "",
  single: older(0),
  clean: THREE,
  edited: `${THREE}; echo 2 >>src/a`,
  staged: `${THREE}; echo 2 >>src/a; git add src/a`,
  untracked: `${THREE}; echo 2 >new`,
  mixed: `${THREE}; echo 2 >>src/a; echo 2 >>b; git add b; echo 2 >new`,
  intended: `${THREE}; echo 2 >new; git add -N new`,
  conflicted: `${THREE}; git switch -qc side; echo 2 >src/a; git commit -qam side; git switch -q main
    echo 3 >src/a; git commit -qam main; git merge side || true`,
  foreign: `${older(1)}; git worktree add -q -b topic ../other; cd ../other; ${older(0)}`,
};

export class Checkouts {
  private readonly root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-stash-")));
  private readonly made = new Set<string>();
  private readonly env = {
    PATH: process.env.PATH,
    HOME: this.root,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Tester",
    GIT_COMMITTER_NAME: "Tester",
    EMAIL: "tester@example.invalid",
  };

  private folderOf(state: string) {
    const cwd = join(this.root, state, "project");
    if (this.made.has(state)) return cwd;
    mkdirSync(cwd, { recursive: true });
    execFileSync("bash", ["-ec", `${START}\n${STATES[state]}`], { cwd, env: this.env, stdio: "pipe" });
    this.made.add(state);
    return cwd;
  }

  judge(state: string, command: string, ports = {}, shell = "bash") {
    const detectors = builtinDetectors.filter(({ id }) => id === "unpaired-stash");
    return check(command, { detectors, shell, cwd: this.folderOf(state), ports: { ...createPorts(), ...ports } });
  }

  /** Runs it on a copy, in a sandbox where nothing else is writable. Gives what it prints, and the entries left. */
  run(state: string, command: string, shell = "bash") {
    const cwd = this.folderOf(state);
    const place = join(this.root, state);
    const script = `cp -a "$HOME/original/." .. && cd "$PWD" && "$0" -c "$1" 2>/dev/null; echo LEFT; git stash list --format=%gs`;
    const sandbox = [
      ...["--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", this.root],
      ...["--ro-bind", place, join(this.root, "original"), "--dir", cwd, "--chdir", cwd],
    ];
    const argv = [...sandbox, "bash", "-c", script, shell, command];
    const { status, stdout, stderr } = spawnSync("bwrap", argv, { env: this.env, encoding: "utf8" });
    if (status !== 0) throw new Error(`the sandbox ended with status ${status}: ${stderr}`);
    const [printed, left] = stdout.split("LEFT\n");
    return { printed, left: left.match(/\w+$/gm) ?? [] };
  }

  remove() {
    rmSync(this.root, { recursive: true });
  }
}
