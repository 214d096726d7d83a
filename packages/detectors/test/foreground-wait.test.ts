import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines, verdictOf } from "./verdicts.js";

const judge = (command, options?) => verdictOf("foreground-wait", command, options);

test.for(
  lines(`sleep 30
  sleep 1m
  sleep 0.5m
  sleep 20 10
  sleep infinity
  t=45; sleep $t
  ssh h sleep 60
  timeout 0 sleep 60
  while ! curl -s u; do sleep 0.5; done
  while kill -0 $PID; do sleep 1; done
  while pgrep -x node; do sleep 1; done
  while sleep 1; do test -f a && break; done
  pause() { sleep 1; }; until ready; do pause; done
  for i in {1..5}; do curl -o out$i u && break; sleep 6; done
  for i in 1 2 3; do echo $i; gh pr checks; sleep 10; done
  for i in $(seq 1 5000); do ready && break; sleep 0.01; done
  for a in 1 2 3; do for b in 1 2; do sleep 5; done; done
  for i in 1 2; do until ready; do sleep 1; done; done
  for i in $(seq $N); do gh pr checks; sleep 5; done
  for ((i=0; i<9; i++)); do gh pr checks; sleep 5; done
  i=0; while [ $i -lt 3 ]; do gh pr checks; sleep 10; i=$((i+1)); done
  for delay in 2 4 8 16; do curl u && break; sleep $delay; done
  for n in 8 9; do gh pr view $n; sleep 60; done
  while read u; do until curl $u; do sleep 1; done; done < urls`),
)("%s holds up a foreground call only", async (command) => {
  expect(await judge(command)).toBe("warn");
  expect(await judge(command, { background: true })).toBe("allow");
  for (const host of ["codex", "opencode", "cursor"]) expect(await judge(command, { host })).toBe("allow");
});

test.for(
  lines(`sleep 29.9
  sleep $T
  for i in {1..5}; do curl u && break; sleep 1; done
  for i in $(seq 29); do curl u && break; sleep 1; done
  for i in $(seq 1 2000); do ready && break; sleep 0.01; done
  for ((i=0;i<10;i++)); do curl u && break; sleep 1; done
  i=0; until curl u || [ $i -ge 10 ]; do sleep 1; i=$((i+1)); done
  for delay in 2 4 8; do curl u && break; sleep $delay; done
  for i in 1 2 3; do sleep 20 & done
  sleep 60 --help
  sleep 600 &
  (sleep 60; date) & echo a
  nohup sh -c 'while :; do date; sleep 9; done' &
  timeout -k 5 60 sh -c 'while :; do date; sleep 40; done'
  while IFS= read -r u; do curl $u; sleep 1; done < urls
  for n in 1 2 3; do gh pr view $n; sleep 1; done
  for n in 8 9; do gh pr view $n || break; sleep 1; done
  for f in *.log; do gzip "$f" || exit; sleep 1; done
  for i in 1 2 3; do echo $i; sleep 1; done
  while :; do date; done | head -3`),
)("%s is no wait", async (command) => expect(await judge(command)).toBe("allow"));

test.for([
  "while :; do date; sleep 5; done",
  "until false; do date; done",
  "for ((;;)); do sleep 5; done",
  "while sleep 5; do date; done",
  "while true; do for i in 1 2; do a && break; done; sleep 1; done | tee log",
])("%s never ends, on any host", async (command) => {
  for (const options of [{}, { background: true }, { host: "codex", background: undefined }])
    expect(await judge(command, options)).toBe("warn");
});

test("the threshold is an option", async () => {
  const config = { detectors: { "foreground-wait": { seconds: 5 } } };
  expect([await judge("sleep 4", { config }), await judge("sleep 5", { config })]).toEqual(["allow", "warn"]);
});

test("a bounded loop is one finding, which gives its total", async () => {
  const { findings } = await check("for i in 1 2 3; do ready && break; sleep 40; done");
  expect(findings).toMatchObject([{ message: expect.stringContaining("up to 120 seconds") }]);
});

test.for([
  ["until gh pr checks 7 -R o/r --required; do sleep 9; done", "gh pr checks 7 -R o/r --required --watch"],
  ["sleep 60; gh run view 12 --log-failed", "gh run watch 12; gh run view 12 --log-failed"],
  ["sleep 60; gh pr view --json statusCheckRollup", "gh pr checks --watch; gh pr view --json statusCheckRollup"],
  // The watch also ends on a failure, so the merge must not follow it.
  ["until gh pr checks 7; do sleep 9; done; gh pr merge 7", "gh pr checks 7 --watch"],
  ["git push && sleep 60 && gh pr checks", "gh pr checks --watch"],
  ["until s=$(gh pr checks); do sleep 9; done; echo $s", "gh pr checks --watch"],
  ["for n in 8 9; do gh pr checks $n; sleep 20; done", undefined],
  ["until curl -fs u; do sleep 1; done", undefined],
])("the fix for %s offers %s", async ([command, offered]) => {
  const [{ fix }] = (await check(command, { platform: "darwin" })).findings;
  expect(commandsIn(fix)[0]).toBe(offered);
  expect(fix).toContain("run_in_background: true");
  expect(fix).not.toMatch(/timeout|job\.log/);
});
