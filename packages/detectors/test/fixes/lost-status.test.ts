// The fixes of masked-exit-status and silenced-mutation, on generated commands in real shells.
import { describe, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { chooser, corrected, proveFix, ran, run, SHELLS } from "./harness.js";

const ROUNDS = 8;
const stubs = { git: "", gh: "", npm: "", make: "", node: "", jq: "cat" };
const tools = ["sed"];
const STEPS = ["npm test", "make build", "git switch topic", "gh pr checks 4", "node probe.mjs", "git rebase main"];
const CHANGES = ["git push", "gh pr merge 4", "git commit -m 'a b'"];
const SHORTENERS = ["| tail -3", "2>&1 | tail", "|& tail -n 2", "2>&1 | cat | tail -1"];
const FILTERS = ["2>&1 | grep -v noise", "2>&1 | grep -v noise | head -5", "| jq .", "| sort | tail -1"];
const GATES = [
  (piped, change) => `${piped} && ${change}`,
  (piped, change) => `git fetch && ${piped} && echo next && ${change}; git status`,
  (piped, change) => `if ${piped}; then ${change}; fi`,
  (piped, change) => `${piped} || exit 1\n${change}`,
  (piped, change) => `${piped}; rc=$?; [ $rc = 0 ] && ${change}`,
  (piped, change) => `for round in 1 2; do ${piped} && ${change}; done`,
  (piped, change) => `out=$(${piped}) && ${change}`,
];
const nameOf = (command) => command.split(" ").slice(0, 2).join(" ");
// The stages of a pipeline start in any order.
const work = ({ calls, files, status }) => ({ calls: calls.filter(([name]) => name !== "jq"), files, status });
const output = (outcome) => ({ ...work(outcome), stdout: outcome.stdout });

describe.for(SHELLS)("in %s", (shell) => {
  const masked = { detector: "masked-exit-status", shell, stubs, tools, options: { host: "codex" }, kept: output };

  /** A test that is run on several seeded choices. */
  function property(name, seed, body) {
    test(name, { timeout: 120_000 }, async (context) => {
      needs(context, shell);
      const { pick } = chooser(seed);
      for (let round = 0; round < ROUNDS; round++) await body(pick);
    });
  }

  property("a change waits for the step", 1, (pick) => {
    const [step, change] = [pick(STEPS), pick(CHANGES)];
    const command = pick(GATES)(`${step} ${pick([...SHORTENERS, ...FILTERS])}`, change);
    return proveFix({ ...masked, command, failing: [step], hasFault: (outcome) => ran(outcome, nameOf(change)) });
  });

  property("a filter goes on filtering, and may leave nothing", 2, async (pick) => {
    const command = pick(GATES.slice(0, 5))(`npm test 2>&1 | grep -v noise | ${pick(["tail", "head -3"])}`, "git push");
    const fixed = await corrected("masked-exit-status", command, { shell, host: "codex" });
    const outcome = run(shell, fixed, { stubs: { ...stubs, npm: "echo noise" }, tools });
    expect([ran(outcome, "git push"), outcome.stdout.includes("noise")], fixed).toEqual([true, false]);
  });

  property("the status that is printed is the step's", 3, (pick) => {
    const step = pick(STEPS);
    const read = pick(["$?", shell === "zsh" ? "${PIPESTATUS[0]}" : "${pipestatus[1]}"]);
    const command = `${step} ${pick([...SHORTENERS, ...FILTERS])}; echo "rc=${read}"`;
    return proveFix({
      ...masked,
      detector: read.includes("PIPESTATUS") ? "zsh-mismatch" : masked.detector,
      command,
      kept: work,
      failing: [step],
      hasFault: ({ stdout }) => !stdout.includes("rc=1"),
    });
  });

  property("no work stays in the stash", 4, async (pick) => {
    const [step, change] = [pick(STEPS), pick(CHANGES)];
    const rest = pick([`${change} && git stash pop`, `git stash pop && ${change}`]);
    const command = `git stash && ${step} ${pick([...SHORTENERS, ...FILTERS])} && ${rest}`;
    const fixed = await proveFix({
      ...masked,
      command,
      failing: [step],
      hasFault: (outcome) => ran(outcome, nameOf(change)),
    });
    const { calls } = run(shell, fixed, { stubs, tools, failing: [step] });
    expect(
      calls.filter((argv) => argv.join(" ") === "git stash pop"),
      fixed,
    ).toHaveLength(1);
  });

  property("curl fails on an HTTP error", 5, (pick) => {
    const curl = 'if [ -e broken ]; then case "$*" in *" -f"*) exit 22;; esac; fi; echo {}';
    const command = `curl -s ${pick(["-d a=b", "-X PUT"])} u ${pick(["| jq .", "| tail"])} && echo created`;
    return corrected("masked-exit-status", command, { shell, host: "codex" }).then((fixed) => {
      const says = (text, files) => run(shell, text, { stubs: { ...stubs, curl }, files }).stdout;
      expect(says(fixed, {})).toBe(says(command, {}));
      expect([command, fixed].map((text) => says(text, { broken: "" }).includes("created"))).toEqual([true, false]);
    });
  });

  property("a background call ends with the step's status", 6, (pick) => {
    const step = pick(["npm test", "make build", "git push"]);
    const ending = pick([
      "2>&1 | tail",
      "| grep -v noise | tail",
      '>log 2>&1; echo "rc=$?" >>log',
      "; echo done",
      ">log\ntail log",
    ]);
    const options = { host: "codex", background: true };
    return proveFix({
      ...masked,
      options,
      command: `${step} ${ending}`,
      failing: [step],
      hasFault: ({ status }) => status === 0,
    });
  });

  property("a check stops the change where set -e does not", 7, async (pick) => {
    const [step, change, separator] = [pick(["npm test", "make build"]), pick(CHANGES), pick(["\n", "; ", " # a\n"])];
    const command = [
      "set -e",
      ...pick([[step], [`${step} | tail`], ["set -o pipefail", `${step} | tail`]]),
      ...pick([[], ["git add -A"], ["git log | grep absent"]]),
      change,
    ].join(separator);
    const fixed = await corrected("masked-exit-status", command, { shell });
    // This is what `set -e` amounts to in Claude Code.
    const hosted = (text, failing) => run(shell, text.replace("set -e", ":"), { stubs, failing });
    expect(output(hosted(fixed, [])), fixed).toEqual(output(hosted(command, [])));
    expect(
      [command, fixed].map((text) => ran(hosted(text, [step]), nameOf(change))),
      fixed,
    ).toEqual([true, false]);
  });

  property("a filter that leaves early no longer kills its writer", 8, async (pick) => {
    const command = `set -o pipefail; git log | ${pick(["grep -q 1", "grep -Eq '1|2'", "head -2", "head"])} && echo found`;
    const fixed = await corrected("masked-exit-status", command, { shell });
    const says = (text, lines) => run(shell, text, { stubs: { git: `exec seq ${lines}` }, tools }).stdout;
    expect(says(fixed, 3), fixed).toBe(says(command, 3));
    expect(
      [command, fixed].map((text) => says(text, 200_000).includes("found")),
      fixed,
    ).toEqual([false, true]);
  });

  const silenced = { detector: "silenced-mutation", shell, stubs, kept: output };
  const SILENCERS = [">/dev/null 2>&1", "&>/dev/null", "2>/dev/null >/dev/null", ">& /dev/null"];

  property("a silenced mutation is heard", 9, (pick) => {
    const change = pick(CHANGES);
    const command = `${pick(["", "git status; "])}${change} ${pick(SILENCERS)}${pick(["", "; echo done", " || true"])}`;
    return proveFix({
      ...silenced,
      command,
      failing: [nameOf(change)],
      hasFault: ({ stderr }) => !stderr.includes("error"),
    });
  });

  property("a change waits for a silenced step", 10, (pick) => {
    const [step, change] = [pick(STEPS), pick(CHANGES)];
    const command = [`${step} ${pick(SILENCERS)}`, ...pick([[], ["git add -A"]]), change].join(pick(["; ", "\n"]));
    return proveFix({ ...silenced, command, failing: [step], hasFault: (outcome) => ran(outcome, nameOf(change)) });
  });
});
