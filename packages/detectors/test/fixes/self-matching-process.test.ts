import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { runAlone } from "../namespace.js";
import { chooser, corrected, SHELLS } from "./harness.js";

const ROUNDS = 20;
// The name is put together, to keep it out of the shell's command line.
const START = `bash -c 'exec -a "$0$1" sleep 9' zq job & job=$!
until grep -q 'zq[j]ob' /proc/$job/cmdline; do sleep 0.01; done\n`;
const STOP = "\nkill $job 2> /dev/null; wait; echo end";
// Without the pause, ps can read the table before the next stage has started.
const PS = "{ sleep 0.05; ps axww; }";

test.for(SHELLS)(
  "in %s, a search finds the real process and no other",
  { timeout: 120_000 },
  async (shell, context) => {
    needs(context, shell, "procps", "pid-namespace");
    const { pick } = chooser(6);
    const commands = Array.from({ length: ROUNDS }, () => {
      const pattern = pick(["zqjob", '"zqjob"', "'zqjob|zqtask'", "'zqj+ob|zqjob'"]);
      return pick([
        `pgrep -f ${pattern} > /dev/null && echo up || echo down`,
        `if pkill -f ${pattern}; then echo up; else echo down; fi`,
        `pgrep -f ${pattern} > /dev/null && pkill -f ${pattern} && echo up || echo down`,
        `s=down; for i in 1 2; do pgrep -f ${pattern} > /dev/null || break; s=up; done; echo $s`,
        `${PS} | grep -E ${pattern} > /dev/null && echo up || echo down`,
        `: zqjob\n${PS} | grep -E ${pattern} > /dev/null && echo up || echo down`,
      ]);
    });
    const fixed = await Promise.all(commands.map((command) => corrected("self-matching-process", command, { shell })));
    const outputs = (texts, start, end) =>
      runAlone(
        texts.map((text) => start + text + end),
        shell === "zsh" ? "zsh -f" : undefined,
      ).map(({ output }) => output);
    expect(outputs(commands, "", "\necho end")).not.toContain("down\nend\n");
    expect(outputs(fixed, "", "\necho end")).toEqual(fixed.map(() => "down\nend\n"));
    expect(outputs(fixed, START, STOP)).toEqual(fixed.map(() => "up\nend\n"));
  },
);
