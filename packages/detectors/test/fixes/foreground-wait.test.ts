import { describe, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { chooser, corrected, ran, run, SHELLS } from "./harness.js";

const ROUNDS = 15;
/** Ends the shell at this sleep, as a host cuts off a call. */
const cutOffAt = (last) => `echo >> "$STATE/sleeps"; [ "$(wc -l < "$STATE/sleeps")" -lt ${last} ] || kill $PPID`;
/** CI is pending until something has waited for it, and then ends with this status. */
const ci = (status) => `case "$*" in *watch*) echo >> "$STATE/sleeps";; esac
[ -f "$STATE/sleeps" ] || { echo pending; exit 8; }
echo ${status === 0 ? "pass" : "fail"}; exit ${status}`;

describe.for(SHELLS)("%s", { timeout: 120_000 }, (shell) => {
  test("a wait on CI sees the same result without sleeping, and ends when CI fails", async (context) => {
    needs(context, shell);
    const { pick } = chooser(4);
    for (let round = 0; round < ROUNDS; round++) {
      const probe = pick(["gh pr checks 7", "gh pr checks -R o/r 7 --required", "gh run view 12 --exit-status"]);
      const wait = pick([
        `until ${probe}; do sleep 30; done`,
        `while ! ${probe} >/dev/null; do echo waiting; sleep 5; done`,
        `until ${probe} | grep -q pass\ndo\n  sleep 10\ndone`,
        `for i in $(seq 20); do ${probe} && break; sleep 15; done`,
        "sleep 60",
      ]);
      const command = `${pick(["", "cd . && "])}${wait}${pick(["; ", " && ", "\n"])}${probe} | tail -1`;
      const fixed = await corrected("foreground-wait", command, { shell, platform: "darwin" });
      const world = (status) => ({ stubs: { gh: ci(status), sleep: cutOffAt(25) } });
      const result = ({ stdout, status }) => [stdout.trimEnd().split("\n").at(-1), status];
      expect(result(run(shell, command, world(0))), command).toEqual(["pass", 0]);
      expect(result(run(shell, fixed, world(0))), fixed).toEqual(["pass", 0]);
      const failed = run(shell, fixed, world(1));
      expect([result(failed)[0], ran(failed, "sleep")], fixed).toEqual(["fail", false]);
    }
  });

  test("an endless loop makes the same rounds, and then ends", async (context) => {
    needs(context, shell);
    const { pick } = chooser(5);
    for (let round = 0; round < ROUNDS; round++) {
      const head = pick(["while true; do", "while :\ndo", "until false; do"]);
      const command = `${pick(["", "look; "])}${head} ${pick(["look", "look a || look b"])}; sleep ${pick(["60", "2m"])}; done`;
      const fixed = await corrected("foreground-wait", command, { shell, background: true });
      const world = { stubs: { look: "", sleep: cutOffAt(12) }, failing: pick([[], ["look"]]) };
      const [original, outcome] = [command, fixed].map((text) => run(shell, text, world));
      expect([original.status, outcome.status, ran(outcome, "sleep")], fixed).toEqual([null, 0, true]);
      expect(outcome.calls, fixed).toEqual(original.calls.slice(0, outcome.calls.length));
    }
  });
});
