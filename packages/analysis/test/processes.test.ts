import { describe, expect, test } from "vitest";
import { filterOf, listingOf, processSearchOf, rawQueryOf, readingOf, secondsSlept } from "../src/internal.js";
import { asksAboutInput } from "../src/programs/line-filters.js";
import { PROCESSES } from "../src/programs/processes/index.js";
import { run, sketch } from "./support.js";

const callOf = (source: string, platform = "linux") => run(source, { platform }).invocations.at(-1);
const read = (source: string, platform = "linux") => readingOf(callOf(source, platform));
const actions = (reading) => reading.actions.map((action) => [action.do, sketch(action.path) ?? []].flat().join(" "));

const ACTIONS = [
  ...[
    ...["pgrep -fl job", "pkill -9 -f job", "pidwait -e job", "pidof -s node", "ps aux --sort=-rss", "ps -eo pid,args"],
    ...["killall5 -9", "taskkill /F /IM node.exe", "taskkill.exe //PID 12"],
    ...["kill -TERM -123", "kill -s 0 1", "killall -HUP node", "fuser -k 3000/tcp", "lsof -ti :3000 -sTCP:LISTEN"],
    ...["sleep 1", "date -u +%s", "date -d yesterday", "gdate -Iseconds", "pstree -ap", "pwdx 1", "pmap -x 1"],
    ...["free -h", "uptime -p", "vmstat 1 2", "vm_stat", "netstat -tlnp", "ss -ltnp", "whoami", "logname"],
    ...["groups", "hostid", "users", "id -un", "who am i", "w -h", "tty -s", "hostname -I", "getent passwd root"],
    ...["uname -sm", "nproc --all", "printenv HOME", "getconf PAGESIZE", "locale -a", "sw_vers -productVersion"],
    ...["lsb_release -a", "lscpu -J", "lsblk -o NAME", "sysctl -n vm.swappiness", "which -a node", "whereis -b ls"],
    "uuidgen -r",
  ].map((source) => [source, []]),
  ["pgrep -F job.pid", ["read job.pid"]],
  ["date -f dates", ["read dates"]],
  ["who wtmp", ["read wtmp"]],
  ["users wtmp", ["read wtmp"]],
  ["ss -F filter -D dump", ["read filter", "write dump", "network"]],
  ["ss dst db", ["network"]],
  ["top -bn1", ["write /h/.config/procps"]],
  ["XDG_CONFIG_HOME=/c top", ["write /c/procps", "unknown"]],
  ["pmap -N rc", ["write rc", "read rc"]],
  ["getent hosts example.test", ["network"]],
  ["who --lookup", ["network"]],
  ["ss -r", ["network"]],
  ...[
    ...["date -s now", "date 01020304", "hostname box", "sysctl a.b=1", 'sysctl "$X"', "sysctl -p", "pmap -n"],
    ...["uuidgen -t", "lsof +m mounts", "lsof -Db", "uptime wtmp", "ps --new", "pgrep --odd x"],
  ].map((source) => [source, ["unknown"]]),
];

test.for(ACTIONS)("%s does %j", ([source, expected]) => expect(actions(read(source))).toEqual(expected));

test("every program has a case", () => {
  const covered = ACTIONS.map(([source]) => source.split(" ")[0]);
  expect(Object.keys(PROCESSES).filter((name) => !covered.includes(name))).toEqual([]);
});

test.for([
  ...["date -j -f %s 5 +%F", "date -v-1d +%F", "top -l 1 -stats pid,cpu -n 5", "ps -axo pid,command", "ps aux"],
  ...["netstat -anv -p tcp", "killall -9 Finder", "sysctl -n hw.ncpu", "pgrep -q job", "pkill -INT job", "id -F"],
])("on macOS, %s is read as its own and touches nothing", (source) => {
  expect(read(source, "darwin")).toMatchObject({ understood: true, foreign: false, actions: [] });
});

test.for([
  ["top -b", "top -bn1"],
  ["free -s 1", "free -s 1 -c 2"],
  ["vmstat 1", "vmstat 1 2"],
  ["vm_stat 1", "vm_stat -c 2 1"],
  ["netstat -c", "netstat -a"],
  ["ss -E", "ss -a"],
  ["lsof -r", "lsof -i"],
])("%s runs until it is stopped, and %s does not", ([endless, ending]) => {
  expect([read(endless).step, read(ending).step]).toEqual(["server", undefined]);
});

describe("what the detectors ask", () => {
  test.for([
    ["pgrep -f --quiet job", { full: true, action: "list", selectsShell: "yes" }],
    ["pgrep -fQ job", { selectsShell: "yes" }],
    ["pgrep -p 99 -f job", { selectsShell: "no" }],
    ["pgrep --pid $$ -f job", { selectsShell: "yes" }],
    ["pkill -m -f job.*x -HUP", { action: "signal", patterns: [{ text: "job.*x" }] }],
    ["pkill -0 -A job", { action: "list", full: false, skipsAncestors: true }],
    ["pkill -0 --signal 9 job", { action: "signal" }],
    ["pidwait -O 5 job", { action: "wait", selectsShell: "when-older" }],
  ])("%s", ([source, expected]) => expect(processSearchOf(read(source))).toMatchObject(expected));

  test.for(["pgrep -q job", "pgrep a b", "pgrep -no job", "pgrep job -u", "pidof job"])("%s is no search", (source) => {
    expect(processSearchOf(read(source))).toBeUndefined();
  });

  test.for([
    ["ps aux", { indented: true, width: Infinity }],
    ['ps -fu "$USER"', { indented: true, width: Infinity }],
    ["ps axo args,pid", { indented: false, width: 27 }],
    ["ps axkpid oargs:9,pid", { indented: false, width: 9 }],
    ["ps -C x -f", undefined],
    ["ps u 1", undefined],
    ["ps axc", undefined],
    ["ps $FLAGS", undefined],
  ])("%s lists %j", ([source, expected]) => expect(listingOf(read(source))).toEqual(expected));

  test.for([
    ["sleep 1m 30", 90],
    ["sleep -- 5 $X", 5],
    ["sleep infinity", Infinity],
    ["sleep 5 soon", 0],
    ["sleep 5 --help", 0],
  ])("%s takes %d seconds", ([source, seconds]) => expect(secondsSlept(read(source))).toBe(seconds));

  test.for([
    ["grep -A 2 -vi job", { selections: [{ inverted: true, patterns: [{ text: "job", ignoreCase: true }] }] }],
    ["rg --max-depth 1 job", { selections: [{ patterns: [{ text: "job", syntax: "perl" }] }], reshapes: false }],
    ["awk '/a/ && !/b/ {print $2}'", { selections: [{ inverted: false }, { inverted: true }], reshapes: true }],
    ["sed s/a/b/", { selections: [], reshapes: true }],
  ])("%s filters", ([source, expected]) => expect(filterOf(callOf(source), read(source))).toMatchObject(expected));

  test.for(["grep -R job", "grep job file", "grep --new job", "awk '$2 > 1'", "sed -n s/a/b/p"])(
    "there is no telling what %s keeps",
    (source) => expect(filterOf(callOf(source), read(source))).toBeUndefined(),
  );

  test.for([
    ["grep -q x", true],
    ["grep x >/dev/null", true],
    ["rg --quiet x", true],
    ["jq -e .ok", true],
    ["grep -e -q", false],
    ["jq --arg flag -e .", false],
  ])("%s asks about its input: %s", ([source, asks]) =>
    expect(asksAboutInput(callOf(source), read(source))).toBe(asks),
  );

  test.for([
    ["jq -r .body", "\n"],
    ["jq -jM .body pr.json", ""],
    ["jq .body", undefined],
    ["jq -ra .body", undefined],
    ["jq -r .body a b", undefined],
  ])("%s ends a raw string with %j", ([source, ending]) => expect(rawQueryOf(read(source))?.ending).toBe(ending));
});
