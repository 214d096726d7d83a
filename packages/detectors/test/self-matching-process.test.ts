import { expect, test } from "vitest";
import { selfMatchingProcess } from "../src/rules/self-matching-process/self-matching-process.js";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { verdicts as verdictsWith } from "./verdicts.js";

// A loop that sleeps is also foreground-wait's business.
const verdicts = (name, options, table) => verdictsWith(name, { detectors: [selfMatchingProcess], ...options }, table);

verdicts(
  "pgrep",
  {},
  {
    deny: [
      "pgrep -f job",
      "/usr/bin/pidwait -f job",
      "kill $(pgrep -f job)",
      'pkill -u "$USER" -f job',
      'pkill -"$SIGNAL" -f job',
      "P=job; pgrep -f $P",
      "pkill -f python.*train",
      'up() { pgrep -f "$1"; }; up job',
      'sudo pkill -f j"o"b',
      "while pgrep -O 5 -f job; do sleep 9; done",
      "pkill -f '[j]ob'\ncat <<'EOF'\njob\nEOF",
    ],
    allow: [
      'pgrep -f j"o"b',
      'env pgrep -f j"o"b',
      'pgrep -f "job $ID"',
      "pgrep -f [j]ob",
      "pgrep $FLAGS -f job",
      "pkill -u www-data -f job",
      "pkill -F job.pid -f job",
      "pgrep -f '(a+)+$b'",
      "git commit -m 'Drop pkill -f job'",
    ],
  },
);

verdicts(
  "on another machine",
  {},
  {
    deny: [
      "ssh box 'pkill -f job; echo done'",
      "ssh -p 22 box 'until ! pgrep -f job; do sleep 1; done'",
      "ssh box 'pgrep -f job >/dev/null'",
      "ssh box sudo pkill -f job",
      "docker exec app sh -c 'pgrep -f job | wc -l'",
    ],
    warn: ["ssh box 'ps aux | grep job'"],
    allow: [
      "ssh box 'pkill -f job'",
      "sudo docker exec app pgrep -f job",
      "ssh job-1 \"pgrep -f '[j]ob'; echo done\"; echo job",
      "ssh box bash <<'EOF'\npgrep -f job; echo done\nEOF",
      "docker exec app ps aux | grep job",
      "ssh box ps aux | grep -q job && echo up",
    ],
  },
);

verdicts(
  "ps",
  {},
  {
    deny: [
      "if ps -ef | grep -q job; then echo up; fi",
      "ps aux | grep job; echo $?",
      "ps -ef | rg 'job|task' || echo down",
      '[ "$(ps aux | grep -c job)" -gt 0 ]',
      "n=$(ps aux | grep job | wc -l); [[ $n -gt 0 ]]",
      "kill -9 $(ps aux | grep job | awk '{print $2}')",
      "ps aux | awk '/job/ {print $2}' | xargs -r sudo kill",
      "for p in $(ps ax | grep job | cut -c1-7); do kill $p; done",
      "ps ax | grep job | while read -r pid rest; do kill $pid; done",
      "ps aux | grep -q '[j]ob' || ./job",
      "ps aux | grep job | grep -v '[v]im' && echo up",
      'ps -u "$USER" -f | grep -q job && echo up',
    ],
    warn: [
      "ps aux | grep job | head -3",
      "ps aux | grep job || true",
      'echo "$(ps aux | grep -c job)"',
      "sudo ps aux | grep job",
      "ps aux | grep -E 'job|task' | wc -l",
    ],
    allow: [
      "ps aux | grep -v grep | grep -q job && echo up",
      "set -o pipefail; ps aux | grep job | grep -v grep && echo up",
      "ps aux | grep job | grep -v $$ && echo up",
      "ps aux | grep job | awk '$11 == \"node\" {print $2}' | xargs kill",
      "ps aux | awk '/job/ && !/awk/ {print $2}' | xargs kill",
      "ps aux | grep -v job",
      "ps aux | grep -E 'job|task'",
      'ps aux | grep "$NAME" && echo up',
      "ps aux | grep job notes.txt",
      'ps -p "$PID" -o args | grep -q job && echo up',
      "docker ps | grep job && echo up",
    ],
  },
);

verdicts(
  "on macOS",
  { platform: "darwin" },
  {
    deny: [
      "pkill -9 -af job",
      "pgrep -aqf '[t]ask' job",
      "ps -e | grep -q job && echo up",
      "ssh box 'pkill -f job; echo'",
    ],
    warn: ["while pgrep -qf job; do sleep 1; done", "while :; do pgrep -f job || break; sleep 1; done"],
    allow: [
      "pkill -f job; echo done",
      "pgrep -a job -f",
      "for name in job task; do pgrep -f $name; done",
      "while pgrep -f '[j]ob'; do sleep 1; done",
      "ps -axc | grep job",
    ],
  },
);

verdicts(
  "without the command in argv",
  { config: { detectors: { "self-matching-process": { commandInArgv: false } } } },
  {
    deny: ["timeout 5 pgrep -f job", "bash -c 'pgrep -f job; echo $?'", "ps aux | grep job && echo up"],
    allow: ["until ! pgrep -f job; do sleep 1; done", "bash -c 'pgrep -f job'", "nice pkill -f job"],
  },
);

verdicts(
  "on a host that probably keeps the command out of argv",
  { commandInArgv: false },
  {
    deny: [
      "until ! pgrep -f job; do sleep 1; done",
      "while :; do pgrep -f job || break; done",
      "pidwait -f job",
      "timeout 5 pgrep -f job",
      "bash -c 'pkill -f job; echo $?'",
      "ps aux | grep job && echo up",
    ],
    warn: ["pgrep -f job", "pkill -f job; echo stopped", "kill $(pgrep -f job)", "nice pkill -f job"],
    allow: ["pgrep -f '[j]ob'"],
  },
);

test.for([
  ["pgrep -f job", undefined, "Most hosts"],
  ["pgrep -f job", false, "probably"],
  ["timeout 5 pgrep -f job", false, "matches the command line of this command's own timeout"],
])("%s, with commandInArgv %s, says %s", async ([command, commandInArgv, words]) => {
  expect((await check(command, { commandInArgv })).findings[0].message).toContain(words);
});

test.for([
  ["pkill -9 -f 'vite|webpack'", "pkill -9 -f '[v]ite|[w]ebpack'"],
  ["pkill -f job; sleep 1; pgrep -f job", "pkill -f '[j]ob'; sleep 1; pgrep -f '[j]ob'"],
  ["pkill -f job; pkill -f task", "pkill -f '[j]ob'; pkill -f '[t]ask'"],
  ["ps aux | grep -q '[j]ob' || ./job", "ps aux | grep -v grep | grep -q '[j]ob' || ./job"],
  ["ssh box 'pkill -f job; echo'", "pkill -f '[j]ob'"],
  ['pgrep -u "$USER" -f job', `pgrep -u "$USER" -f '[j]ob'`],
  ["ps aux | grep -i job", "ps aux | grep -i '[j]ob'"],
  ["pkill -f job; ./job", undefined],
  ["echo python; pgrep -f 'python.*train'", undefined],
  ["P=job; pgrep -f $P", undefined],
  ["pgrep -f x", undefined],
  ["ps aux | grep -F job", "ps aux | grep -v grep | grep -F job"],
])("the fix for %s offers %s", async ([command, bracketed]) => {
  const [{ fix }] = (await check(command)).findings;
  expect(commandsIn(fix)[0]).toBe(bracketed);
  if (!bracketed) expect(fix).toContain("PID=$!");
});

test("a mention at the far end of a huge command undoes the bracket", async () => {
  const command = `pgrep -f '[j]ob.*end'\ncat <<'EOF'\n${"some text\n".repeat(400_000)}job end\nEOF`;
  expect((await check(command)).verdict).toBe("deny");
});

test("a literal of any length is found", async () => {
  expect((await check(`pgrep -f ${"a".repeat(100_000)}`)).verdict).toBe("deny");
});

test("each of thousands of searches is found", async () => {
  const command = Array.from({ length: 3000 }, (_, n) => `pkill -f job-${n}-x`).join("\n");
  expect((await check(command)).findings).toHaveLength(3000);
});
