// Real launchers start `probe`, a stub that records its directory and arguments. The analysis must list the same.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyze, showValue } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { needsOnPath } from "../../../../test/support/programs.js";

const LINES = [
  "env -u A -C sub B=1 probe 'a b' -x",
  "env -S 'probe a' b",
  "timeout -k 1 --signal TERM 20 probe -k 'a b'",
  "nice -5 nohup stdbuf -oL setsid -w probe -n a",
  "ionice -t -c 3 prlimit -n64 chrt -o 0 probe -p a",
  "flock -w 5 lock -c 'probe a \"b c\"'",
  "xargs -n 2 probe -x <<< 'a b c'",
  "xargs -I % probe %.o % <<< 'a b'",
  "busybox env probe a",
  "script -qec 'probe a \"b c\"' /dev/null",
  "strace -f -e trace=none -o trace probe -o a",
  "hyperfine -r 1 -s 'probe first' 'probe \"a b\"'",
  "parallel --will-cite -j 1 probe -x {}.o ::: a 'b c'",
  "parallel --will-cite -j 1 'cd sub && probe' ::: \"it's\" 'b;c'",
  "parallel --will-cite -q probe 'a b' ::: c",
  "tmux -S socket -f /dev/null new-session -d -s s 'probe a \"b c\"'",
  "tmux -S socket -f /dev/null new-session -d probe 'a b' -c",
  "uv --directory sub run --offline --no-project probe --with 'a b'",
  "npx --offline -c 'probe a \"b c\"'",
];

test.for(LINES)("%s", { timeout: 60_000 }, async (line, context) => {
  needsOnPath(context, line.split(" ")[0]);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "launchers-")));
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const log = join(folder, "log");
  mkdirSync(join(folder, "sub"));
  writeFileSync(log, "");
  writeFileSync(join(folder, "probe"), `#!/bin/sh\nIFS='|'\necho "$(pwd -P)|$*" >> '${log}'\n`, { mode: 0o755 });
  const env = { HOME: folder, PATH: `${folder}:${process.env.PATH}`, SHELL: "/bin/sh", NO_UPDATE_NOTIFIER: "1" };
  const { stderr } = spawnSync("bash", ["-c", line], { cwd: folder, env, encoding: "utf8" });

  const probes = analyze(line, { cwd: folder }).invocations.filter(({ program }) => program === "probe");
  const expected = probes.map(({ cwd, argv }) => `${[cwd, ...argv.slice(1)].map(showValue).join("|")}\n`).join("");
  expect(expected).not.toBe("");
  // tmux returns before its command has run.
  await expect.poll(() => readFileSync(log, "utf8"), { timeout: 10_000, message: stderr }).toBe(expected);
});
