import { quote } from "@foreshell/lexer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { check } from "../src/index.js";
import { runAlone } from "./namespace.js";
import { patterns, seed, texts } from "./patterns.js";

async function disagreements(commands: string[], found) {
  const real = runAlone(commands).map(found);
  const results = await Promise.all(commands.map((command) => check(command)));
  // An option that this pgrep lacks is wrong-usage's to report.
  const fired = results.map(({ findings }) => findings.some(({ detector }) => detector !== "wrong-usage"));
  // Both answers have to be common, or a detector that always gives one would pass.
  for (const answer of [true, false])
    expect(real.filter((one) => one === answer).length).toBeGreaterThan(commands.length / 8);
  return commands.flatMap((command, n) =>
    real[n] === fired[n] ? [] : `${real[n] ? "missed" : "invented"}: ${command}`,
  );
}

const spellings = [quote, (text) => `${quote(text.slice(0, 1))}""${quote(text.slice(1))}`];
const frames = [
  (search, text) => `${search}; : ${quote(text)}`,
  (search, text) => `${search}; : # ${text}`,
  (search, text) => `: <<'EOF'\n${text}\n${text}\nEOF\n${search}\n:`,
  (search) => `if ${search}; then :; fi; :`,
  (search) => `echo "$(${search})"; :`,
];
const generated = fc
  .tuple(
    fc.constantFrom("-f", "-f", "-if", "--full -i", "-fx"),
    patterns,
    fc.constantFrom(...spellings),
    texts,
    fc.constantFrom(...frames),
  )
  .map(([flags, pattern, spell, text, frame]) => frame(`pgrep ${flags} -- ${spell(pattern)}`, text));

test("generated patterns and commands fire exactly when pgrep lists the shell", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const commands = fc.sample(generated, { seed, numRuns: Number(process.env.FORESHELL_RUNS ?? 500) });
  expect(await disagreements(commands, (run) => run.listsShell)).toEqual([]);
});

test("a bracketed pattern that a fix offers does not find the shell", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const offered = [];
  for (const pattern of fc.sample(patterns, { seed, numRuns: 400 })) {
    const { findings } = await check(`pgrep -f -- ${quote(pattern)}; :`);
    const line = findings[0]?.fix.split("\n").find((line) => line.startsWith("  pgrep"));
    if (line) offered.push(line.trim());
  }
  expect(offered.length).toBeGreaterThan(50);
  const runs = runAlone(offered);
  expect(offered.filter((_, n) => runs[n].listsShell)).toEqual([]);
});

test("pgrep's options", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const options = [
    ...[
      "-v",
      "-n",
      "-o",
      "-n -o",
      "-w",
      "-l",
      "-a",
      "-d,",
      "-x",
      "-A",
      "--ignore-a",
      "--ign",
      "--list-n",
      "-z",
      "-e",
      "-9",
    ],
    ...["-O 60", "-O 0", "-g 0", "-s 0", "-s 99999", "-t pts/9", "-u root", "-u nobody", "-U 0", "-G 0"],
    ...["-P $$", "--ns $$", "--signal 9", "--echo", "-L", "-h", "-V", "-q", "other", "--"],
  ];
  const commands = [
    ...options.map((option) => `pgrep ${option} -f zq; :`),
    ...["zq --fu", "-f zq -u", "-f ''", "-xf '.*zq.*'", "-f '^bash'", "-f '^pgrep'", "-f ':$'", "-f 'zq$'"].map(
      (rest) => `pgrep ${rest}; :`,
    ),
    // On a busy machine the shell may still be running when its child looks.
    ...["S", "D,Z"].map((states) => `{ sleep 1; pgrep -r ${states} -f zq; } | cat; :`),
    "pgrep -f '[z] q'; : 'z\nq'",
    "pgrep -f '[z]\\sq'; : 'z\tq'",
    `: ${"x".repeat(100_000)}; pgrep -f zq; :`,
  ];
  expect(await disagreements(commands, (run) => run.listsShell)).toEqual([]);
});

// procps 4.0.6 has options that older releases reject. Whichever is installed has to agree on those that it has.
test("the options that pgrep's help lists", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const [{ output: help }] = runAlone(["pgrep --help"]);
  const options = ["--count", "--parent 99999", "--quiet", "--shell-quote", "--pid $$", "--pid 99999"];
  const listed = options.filter((option) => help.split(/\s/).includes(option.split(" ")[0]));
  const commands = listed.map((option) => `pgrep ${option} -f zq && echo found; :`);
  expect(await disagreements(commands, (run) => run.output.includes("found"))).toEqual([]);
});

test("a launcher is found exactly when it keeps a process of its own", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const launchers = [
    ...["env", "nice -n 1", "nohup", "stdbuf -oL", "ionice -c 3", "setsid", "flock -F lock", "unshare -u"],
    ...["timeout 5", "flock lock", "unshare -f", "echo x | xargs -I{}", "setsid -fw", "env timeout 5 nice"],
  ];
  // The quotes keep the pattern out of the shell's own command line.
  const commands = launchers.map((launcher) => `${launcher} pgrep -f z""q; :`);
  expect(await disagreements(commands, (run) => run.output !== "")).toEqual([]);
});

test("pkill's options", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const options = [
    "-9",
    "-KILL",
    "-sigterm",
    "-io",
    "-RTMIN+1",
    "--signal=USR1",
    "-e",
    "-c",
    "-n",
    "-q 1",
    "-v",
    "-l",
    "-a",
    "-99",
    "-9 -9",
    "-A",
    "-x",
  ];
  const commands = [...options.map((option) => `pkill ${option} -f zq; echo alive`), "pkill -f zq -9; echo alive"];
  expect(await disagreements(commands, (run) => !run.output.includes("alive"))).toEqual([]);
});

test("the forms of ps, and the filters after it", async (context) => {
  needs(context, "bash", "procps", "pid-namespace");
  const forms = [
    ...[
      "",
      "-e",
      "-A",
      "a",
      "ax",
      "x",
      "u",
      "-f",
      "-ef",
      "-eF",
      "-el",
      "-elf",
      "-ej",
      "axc",
      "auxww",
      "-aux",
      "-ax",
      "-x",
      "-a",
    ],
    ...[
      "-u root",
      "-fu root",
      "-fu nobody",
      "U root",
      "axl",
      "-eO rss",
      "ax -o comm",
      "axo pid",
      "axo pid,args",
      "-axo pid,command",
    ],
    ...[
      "-eo pid=,cmd=",
      "-eo args,pid",
      "-eo '%p %a'",
      "-efc",
      "-efN",
      "-eH",
      "-e f",
      "-ew",
      "-e --forest",
      "-fp 1",
      "1",
      "u 1",
    ],
    ...["aux --sort -rss", "aux --sort=-%cpu", "-eo pid -o args", "-fC init", "-df"],
  ];
  const filters = [
    ...[
      "egrep 'zq|qz' | awk '{print $2}'",
      "grep 'z\\(q\\)'",
      "grep -E 'z(q)'",
      "fgrep '[z]q'",
      "grep '[z]q'",
      "grep -i '[Z]Q' # zq",
      "grep -w zq",
    ],
    ...[
      "grep -x zq",
      "grep '^zq'",
      "grep -e '[z]q' -e qz",
      "grep -P 'zq\\d' # zq1",
      "grep zq | grep -v grep",
      "grep -v grep | grep zq",
    ],
    ...[
      "grep zq | grep -vE 'vim|grep'",
      "grep zq | grep '[q]z'",
      "sort | grep zq | cat",
      'grep z""q',
      "grep --color=never zq",
    ],
    ...["awk '/zq/'", "awk '/[z]q/ {print $2}'", "grep zq | awk '!/grep/'"],
  ];
  // Without a pause in front, ps can read the table before the next stage has turned from a shell into grep.
  const ps = (form) => `{ sleep 0.05; ps ${form}; }`;
  const commands = [
    ...forms.map((form) => `${ps(form)} | grep zq\n:`),
    ...filters.map((filter) => `${ps("aux")} | ${filter}\n:`),
  ];
  expect(await disagreements(commands, (run) => run.output !== "")).toEqual([]);
});
