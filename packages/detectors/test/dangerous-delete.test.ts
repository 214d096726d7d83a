import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { dangerousDelete } from "../src/rules/dangerous-delete/dangerous-delete.js";
import { commandsIn } from "../src/shared/wording.js";
import { run, SHELLS } from "./fixes/harness.js";

const PROJECT = "/home/ann/code/app";
const THERE = [PROJECT, `${PROJECT}/.git`, `${PROJECT}/build`, `${PROJECT}/vendor/lib/.git`];
const ports = {
  locatePath: (path) => {
    const realPath = posix.resolve(path.replace(`${PROJECT}/link`, "/home/ann"));
    return { realPath, exists: THERE.includes(realPath), checkout: realPath.startsWith(PROJECT) ? PROJECT : undefined };
  },
};

async function findingsOf(command, options = {}) {
  const given = { detectors: [dangerousDelete], cwd: PROJECT, env: { HOME: "/home/ann" }, ...options };
  const { findings, crashes, undecided } = await check(command, given);
  expect([...crashes, ...undecided.filter(({ detector }) => detector === dangerousDelete.id)]).toEqual([]);
  return findings;
}

const VITAL = [
  "rm -rf /",
  "rm -rf /*",
  "sudo rm -r /usr/",
  "rm -rf /u*",
  "rm -rf /System",
  "rm -rf /Users/bob",
  "rm -f /etc/*",
  "rm -rf a ~/",
  "rm -rf f{1..999} ~",
  "rm -rf {f{1..999},/usr}",
  'clean() { rm -rf f{1..999} "$@"; }; clean a b ~ c d',
  'for f in g{1..40} ~ h{1..999}; do rm -rf "$f"; done',
  'for f in "$A"/g{1..999} ~; do rm -rf "$f"; done',
  'for f in g{1..999} ~; do rm -rf "$f"; done',
  'all=(g{1..999} ~); rm -rf "${all[@]}"',
  'rm -rf "$HOME"',
  "rm -rf ~/.*",
  "cd && rm -rf ./*",
  "rm -rf ..",
  "cd .. && rm -rf *",
  "rm -rf a/../../..",
  "rm -rf .git",
  "rm -rf .git/objects",
  "rm -rf .[a-z]*",
  "rm -rf vendor/lib/.git",
  "rm -rf /home/$USER",
  "find ~ -delete",
  "find / -type f -exec rm {} +",
  "find ~ -mindepth 1 -print0 | xargs -0 rm -rf",
  "find ~ ! -name keep -delete",
  "find . -name .git -prune -exec rm -rf {} +",
  "find ~ -execdir rm -rf {} +",
  'find ~ -type f | while read -r f; do rm "$f"; done',
  'while read -r f; do rm -rf "$f"; done < <(find /etc)',
  "rm -rf $(find /etc)",
  "cd ~ && ls | xargs rm -rf",
  "rsync -a --delete empty/ ~/",
  "ln -s ~ h; rm -rf h/",
  'f() { rm -rf "$1"; }; f ~',
  "bash -c 'rm -rf ~'",
  "trap 'rm -rf ~' EXIT",
  'for d in a ~; do rm -rf "$d"; done',
  '. ./lib.sh; rm -rf "$HOME"',
  'rm -rf "$(git rev-parse --show-toplevel)/.git"',
  "rm -rf $NONE ~",
];

const WHEN_EMPTY = [
  'rm -rf "$OUT"/*',
  "rm -rf $OUT/",
  'rm -rf "$A/$B"',
  'rm -rf "$HOME/$X"',
  'sudo rm -rf "$ROOT/usr"',
  'rm -rf ./"$X"*',
  'rm -f "$PREFIX"*',
  'rm -rf "${OUT:-}"/*',
  'set -u; rm -rf "${OUT:-}"/*',
  'rm -rf "${OUT%/}"/*',
  'd="$OUT/"; rm -rf "$d"*',
  'for f in "$OUT"/*; do rm -rf "$f"; done',
  'find "$OUT/" -type f -delete',
  'rsync -a --delete dist/ "$OUT/"',
  'cd "$OUT" && rm -rf *',
  "cd $OUT && rm -rf *",
  `bash -c 'rm -rf "$OUT"/*'`,
  'd=$(tool dir); rm -rf "$d"/*',
  'set -u; d=$(tool dir); rm -rf "$d"/*',
  'set -u; d=$(tool dir); r() { curl -f x || r; }; r; rm -rf "$d"/*',
  'rm -rf "$(tool dir)"/*',
  'true && rm -rf "$(cat dir.txt)"/*',
  'r="$(cd "${0%/*}" && echo $PWD)"; rm -rf "$r/"*',
  'rm -rf "$1"/*',
  'f() { rm -rf "$1"/*; }; f "$OUT"',
  '#!/bin/sh\nrm -rf "$1"/*',
  'if tool; then d=out; fi; rm -rf "$d"/*',
  'rm -rf "$OUT"/*; [ -n "$OUT" ]',
  '$TOOL build; rm -rf "$OUT"/*',
];

const AFTER_CD = [
  "cd gone; rm -rf *",
  "cd gone\nls\nrm -rf ./*\nls",
  "pushd gone >/dev/null; rm -f *; popd",
  "set -e; cd gone; rm -rf *",
  "(cd gone; find . -type f -delete)",
  "cd gone && ls; rm -rf *",
  "rm -rf build; cd build; rm -rf *",
];

const QUIET = [
  "rm -rf /tmp/x",
  "rm -rf /tmp/*",
  "rm -rf ~/.cache/foo",
  "rm -f .git/index.lock",
  "rm -rf .git/hooks",
  "find node_modules -name .git -prune -exec rm -rf {} +",
  "rm -rf ../other",
  "rm -rf build/* .cache",
  "rm -rf *",
  "rm -f ~/*.log",
  "rm /usr",
  "rmdir ~/*",
  "mv .git /tmp/saved",
  "git clean -fdx",
  "find ~ -name '*.pyc' -delete",
  "find ~ -name '*cache*' -exec rm -rf {} +",
  "find ~ -empty -delete",
  "find . -path '*/tmp/*' | xargs rm -rf",
  "find ~ -type d -delete",
  "find ~ | grep x | xargs rm",
  "fd -e pyc . ~ -x rm",
  "find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +",
  "find . -type d -name node_modules -prune -exec rm -rf {} +",
  "find . -name '*.o' | while read f; do rm -rf \"$f\"; done",
  "find ~ -exec grep -q x {} \\; -delete",
  "rsync -a --delete dist ~/",
  "rsync -an --delete dist/ ~/",
  'rsync -a --delete "$SRC" ~/',
  "ssh host 'rm -rf /opt'",
  "git clone https://example.com/a.git && rm -rf a/.git",
  'git clone "$URL" "$D" && cd "${D:?}" && rm -rf .git',
  "cp -r . /tmp/copy && rm -rf /tmp/copy/.git",
  'mkdir -p "$D/.git"; tool "$D"; rm -rf "${D:?}/.git"',
  "ln -s ~ h; rm -rf h",
  "echo 'rm -rf /'",
  'rm -rf "$OUT"',
  'rm -rf "$OUT/build"',
  'rm -rf "build/$X"',
  'rm -f "$OUT"/*.o',
  'rm -rf "${OUT:?}"/*',
  ': "${OUT:?}"; rm -rf "$OUT"/*',
  'rm -rf "${OUT:-out}"/*',
  ': "${OUT:=out}"; rm -rf "$OUT"/*',
  'OUT=out; rm -rf "$OUT"/*',
  '[ -n "$OUT" ] && rm -rf "$OUT"/*',
  '[[ -z $OUT ]] && exit; rm -rf "$OUT"/*',
  'test -d "$OUT" || exit; rm -rf "$OUT"/*',
  'case $OUT in "") exit;; esac; rm -rf "$OUT"/*',
  '(( ${#OUT} )) && rm -rf "$OUT"/*',
  'set -eu; rm -rf "$OUT"/*',
  'set -u; if [ -f .env ]; then . ./.env; fi; rm -rf "$OUT"/*',
  'set -u; r() { curl -f x || r; }; r; rm -rf "$OUT"/*',
  '[ -n "${OUT:-}" ] && rm -rf "${OUT}"/*',
  'd=$(mktemp -d); rm -rf "$d"/*',
  'rm -rf "$PWD"/build/* "$HOME"/.cache/x',
  'd=$(tool dir) && rm -rf "$d"/*',
  'd=$(tool dir) || exit; rm -rf "$d"/*',
  'rm -rf ./"$(date +%F)"*',
  'source .env; rm -rf "$OUT"/*',
  'eval "$(tool env)"; rm -rf "$OUT"/*',
  '[ -n "$1" ] && rm -rf "$1"/*',
  'rm -rf "${1:?}"/*',
  'd=; f() { [ -n "$d" ] && rm -rf "$d"/*; }; f',
  '#!/bin/sh\n[ $# = 1 ] || exit\nd=$1\nrm -rf "$d"/*',
  'r=$(cd "$(dirname "$0")" && pwd); rm -rf "$r/lib"',
  'for d in $(tool list); do rm -rf "$d"/*; done',
  'tool list | while read -r d; do rm -rf "$d"/*; done',
  'mkdir "$OUT" && rm -rf "$OUT"/*',
  'cd "$OUT/build" && rm -rf *',
  "cd gone && rm -rf *",
  "cd gone || exit; rm -rf *",
  "cd gone || die; rm -rf *",
  "if cd gone; then rm -rf *; fi",
  "mkdir -p out; cd out; rm -rf *",
  'cd "$(mktemp -d)"; rm -rf *',
  "cd gone; rm -rf build *.o",
  "if [ -d out ]; then cd out; rm -rf *; fi",
  "#!/bin/sh\nset -e\ncd gone\nrm -rf *",
  "bash -ec 'cd gone; rm -rf *'",
  '#!/bin/sh\ncd "$(dirname "$0")"\nrm -rf build/*',
];

describe.for(SHELLS)("in %s", (shell) => {
  const worlds = [{ shell }, { shell, ports }, { shell, env: undefined, cwd: undefined }];

  test.for(VITAL)("refuses %s", async (command) => {
    for (const world of worlds.slice(0, 2)) expect(await findingsOf(command, world)).toHaveLength(1);
  });

  test.for([...WHEN_EMPTY, ...AFTER_CD])("corrects %s", async (command) => {
    for (const world of worlds) {
      const [finding] = await findingsOf(command, world);
      const [corrected] = commandsIn(finding.fix);
      expect(corrected, finding.fix).toBeDefined();
      expect(await findingsOf(corrected, { ...world, detectors: undefined }), corrected).toEqual([]);
    }
  });

  test.for(QUIET)("passes %s", async (command) => {
    for (const world of worlds) expect(await findingsOf(command, world)).toEqual([]);
  });

  test.for([
    ['rm -rf "$OUT/"', "OUT=out; "],
    ['d="$OUT/"; rm -rf "$d"', "OUT=out; "],
    ['rm -rf "$(tool)/"', "tool() { echo out; }; "],
    ["cd out; rm -rf .", "cd() { true; }; "],
  ])("the fix of %s deletes only when all goes well", async ([command, success]) => {
    const [finding] = await findingsOf(command, { shell });
    const [corrected] = commandsIn(finding.fix);
    const world = { stubs: { rm: "", tool: "exit 1" } };
    const deletes = (text) => run(shell, text, world).calls.filter(([program]) => program === "rm");
    expect(deletes(command)).toHaveLength(1);
    expect(deletes(corrected)).toEqual([]);
    expect(deletes(success + corrected)).toEqual(deletes(success + command));
  });
});

test.for(["rm -rf link/", "rm -rf link/*", 'rm -rf "$PWD"', "find . -delete", "rsync -a --delete dist/ ./"])(
  "the disk shows the danger of %s",
  async (command) => expect(await findingsOf(command, { ports })).toHaveLength(1),
);

test.for(["rm -rf link", "rm -rf build/", "cd build; rm -rf *", "rm -rf gone/.git"])(
  "the disk shows that %s is safe",
  async (command) => expect(await findingsOf(command, { ports })).toEqual([]),
);

test("set -e stops after a cd on a host where it works", async () => {
  expect(await findingsOf("set -e; cd gone; rm -rf *", { host: "codex" })).toEqual([]);
});

test("a folder above the directory may lie inside the project", async () => {
  expect(await findingsOf("cd ../.. && rm -rf build", { cwd: `${PROJECT}/build/x`, ports })).toEqual([]);
});

test.for(SHELLS)("finds the one fault in a script of a thousand lines, in %s", { timeout: 60_000 }, async (shell) => {
  const step = (n) => [`if [ -f in${n} ]; then`, `  \${TOOL:-tool} in${n}`, `  rm -rf "$OUT/part${n}"`, "fi"];
  const script = [`#!/bin/${shell}`, ...Array.from({ length: 250 }, (_, n) => step(n)).flat()].join("\n");
  const findings = await findingsOf(`${script}\nrm -rf "$CACHE"/*`, { shell });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining("$CACHE is empty")]);
});
