import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check } from "@foreshell/detectors";
import { systemPorts } from "../src/index.js";
import { needs } from "../../../test/support/programs.js";

const LAYOUT = `
for name in shared mine shared2 shared/nested; do
  git init -q -b main $name; mkdir $name/docs; echo one > $name/file; echo one > $name/docs/a
  git -C $name add .; git -C $name commit -qm one
done
git -C shared worktree add -q linked
mkdir -p shared/hollow/.git trees/topic outside/deep
ln -s shared/docs door; ln -s ../mine shared/exit; ln -s ../outside/deep trees/leak; ln -s trees short
`;

/** Real repositories in a temporary folder, which is also HOME. */
export function checkouts(context) {
  needs(context, "git", "bash");
  const root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-")));
  context.onTestFinished(() => rmSync(root, { recursive: true }));
  const identity = { GIT_AUTHOR_NAME: "test", GIT_COMMITTER_NAME: "test", EMAIL: "test@example.com" };
  const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root, GIT_CONFIG_NOSYSTEM: "1", ...identity };
  const run = (script, shell = "bash") =>
    execFileSync(shell, ["-ec", script], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  run(LAYOUT);
  const judge = async (command, id, options) => {
    const config = { detectors: { [id]: options } };
    const { findings, crashes } = await check(command, { cwd: root, env: { HOME: root }, config, ports: systemPorts });
    if (crashes.length > 0) throw new Error(crashes[0].message);
    return findings.filter(({ detector }) => detector === id);
  };
  return { root, run, judge };
}
