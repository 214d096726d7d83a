import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines, verdictOf } from "./verdicts.js";

const judge = (command, options?) => verdictOf("masked-exit-status", command, options);

const strict = { config: { detectors: { "masked-exit-status": { strict: true } } } };
const background = { background: true };

test.for([
  // Nothing relies on the status.
  ["git push | tail", "allow"],
  ["git push | tail || true", "allow"],
  ["git push | tail && git log -1", "allow"],
  ["git push | tail && echo '--- log ---' && git log -1", "allow"],
  ["git push -n | tail && echo pushed", "allow"],
  ["make | tail && make test | tail", "allow"],
  ["make | tail; git push", "allow"],
  ["make | tail && echo a; git push", "allow"],
  ["for i in 1 2; do make | tail && break; done; git push", "allow"],
  ["bash -ec 'make | tail; echo a'; git push", "allow"],
  ["git push | tail", "deny", strict],
  ["make | tail", "allow", strict],

  // A change depends on it.
  ["make | tail || exit; git push", "deny"],
  ["make | tail; rc=$?; if [ $rc = 0 ]; then git push; fi", "deny"],
  ["make | tail || git reset --hard", "deny"],
  ["make | tail && rm -r src/old", "deny"],
  ["git switch a | tail && git reset --hard", "deny"],
  ["git fetch | tail && git switch a", "allow"],
  ["git switch a | tail && git pull", "deny"],
  ["gh pr checks | tail && gh pr merge", "deny"],
  ["python3 probe.py | tail && git push", "deny"],
  ["timeout 9 ./probe | tail && git push", "deny"],
  ["go vet | grep -v cgo && git commit -m a", "deny"],
  ["git status --short | head && git commit -m a", "allow"],
  ["git diff --stat | tail -1 && git commit -m a", "allow"],
  ["gh pr list | grep fix && gh pr merge", "allow"],
  ["make | grep error || git push", "allow"],
  ["git stash && make | tail && git stash pop", "allow"],
  ["make | tail && git checkout -- a.c", "allow"],
  ["make | tail && git switch -", "allow"],
  ["make | tail && mv a.c.bak a.c", "allow"],
  ["make | tail && rm /tmp/probe", "allow"],
  ["echo a >probe.c; cat a >b.c; make | tail && rm b.c", "allow"],
  ["make | tail && git add -A && mkdir out", "allow"],

  // A mutation is reported as done.
  ["f() { git push | tail; }; f && echo pushed", "deny"],
  ["out=$(git push | tail) && echo pushed", "deny"],
  ["sudo git push |& tail; rc=$?", "deny"],
  ["set -o pipefail; set +o pipefail; git push | tail && echo pushed", "deny"],
  ["set -e; git push | tail; echo pushed", "deny", { host: "codex" }],
  ["git push 2>&1 | grep -e -q && echo pushed", "deny"],
  ["git push | tail || echo failed", "warn"],
  ["setopt pipe_fail; git push | tail && echo pushed", "allow", { shell: "zsh" }],
  ["git push 2>&1 | grep -qi rejected && echo behind", "allow"],
  ["git push 2>&1 | grep rejected >/dev/null && echo behind", "allow"],
  ["curl -d a u | jq -e .ok && echo created", "allow"],

  // The status is printed.
  ["./probe | head; echo $?", "warn"],
  ["./probe | grep a; echo $?", "allow"],
  ["make 2>/dev/null | tail && echo BUILD_OK", "warn"],
  ["make 2>&1 | tail && echo BUILD_OK", "allow"],
  ["./probe | tail; echo ${PIPESTATUS[0]}", "allow", { shell: "zsh" }],
  ["git push | tail; echo ${pipestatus[1]}", "deny"],
  ["a; $pipestatus[$pipestatus ${PIPESTATUS} | tail", "warn", { shell: "zsh" }],
  ["git push | tail; echo ${PIPESTATUS[0]:-${pipestatus[1]}}", "allow", { shell: "zsh" }],

  // A background call.
  ["make | tail", "warn", background],
  ["git log | head", "allow", background],
  ["npm run dev | tee log", "allow", background],
  ["make >log; echo done", "warn", background],
  ["./probe >log; echo $? >>log", "warn", background],
  ["make >log; echo done", "allow"],
  ["make >log && echo done", "allow", background],
  ["make >log; rc=$?; tail log; exit $rc", "allow", background],

  // A `set -e` that the host ignores.
  ["set -e; make; git push", "deny"],
  ["set -e; make; git push", "allow", { host: "codex" }],
  ["set -e; make | tail; git push", "deny"],
  ["set -eo pipefail; npx tsc | tail; git push", "deny"],
  ["set -e; make || true; git push", "allow"],
  ["set -e; make && git push", "allow"],
  ["set -e; make; git log", "allow"],
  ["set -e; set +e; make; git push", "allow"],
  ["(set -e; make); git push", "allow"],
  ["bash -ec 'make; git push'", "allow"],

  // A filter that leaves early under pipefail.
  ["set -o pipefail; git log | grep -q a && echo found", "warn"],
  ["set -o pipefail; git log | head -1; echo $?", "warn"],
  ["set -o pipefail; git log | grep -qi a || git push", "deny"],
  ["set -o pipefail; git log | head", "allow"],
  ["set -o pipefail; git log | tail && echo a", "allow"],
  ["set -o pipefail; echo $a | grep -q b && echo found", "allow"],
])("%s: %s", async ([command, verdict, options]) => expect(await judge(command, options)).toBe(verdict));

test.for(
  lines(`npm t
  npm run test:unit
  npm --prefix web run build
  pnpm -F web lint
  pnpm exec tsc
  yarn workspace web test
  bun test
  npx -y vitest@4 run
  npx prettier --check .
  uv run --with x python -m pytest
  python3 manage.py test
  bundle exec rspec
  cargo +nightly clippy
  go -C a vet
  mise exec -- go test
  mise run lint
  make -j 4
  ./gradlew :app:assembleDebug
  mvn -q package
  docker compose build
  ./run_tests.sh`),
)("%s gives a verdict", async (command) => expect(await judge(`${command} | tail`, background)).toBe("warn"));

test.for(["npm ls", "npm run dev", "pnpm why jest", "go list", "make help", "tsc --version", "golangci-lint version"])(
  "%s gives none",
  async (command) => expect(await judge(`${command} | tail`, background)).toBe("allow"),
);

test.for([
  ["cd a && CI=1 npm test 2>&1 | tail -5 && git push", ["cd a && CI=1 npm test 2>&1 && git push"]],
  ["make |& head && git push | tail && echo pushed", ["make 2>&1 && git push && echo pushed"]],
  ["curl -sd a u | tail && echo created", ["curl -sd a u -fS && echo created"]],
  ["make | grep -v a | head -3; echo $?", ["make | grep -v a | sed -n 1,3p; echo ${PIPESTATUS[0]}"]],
  ["make | tail; echo ${pipestatus[1]:-1}", ["make | tail; echo ${PIPESTATUS[0]:-1}"]],
  ["set -e; make; git commit -am x; git push", ["set -e; make && git commit -am x && git push"]],
  ["set -e; make; git commit -am x; git log; git push", ["set -e; make || exit; git commit -am x; git log; git push"]],
  ["set -e\nmake\ngit push", ["set -e\nmake &&\ngit push"]],
  ["make >log; echo done", ["make >log && echo done"], background],
  ["bash -c 'make | tail && git push'", []],
  // A group or a variable would need approval in Claude Code, and two calls do not.
  [
    "make | grep -v a && git push",
    ["make | grep -v a", '{ make | grep -v a; [ "${PIPESTATUS[0]}" = 0 ]; } && git push'],
  ],
  [
    "make | grep -v a && git push",
    ['{ make | grep -v a; [ "${PIPESTATUS[0]}" = 0 ]; } && git push'],
    { host: "codex" },
  ],
])("%s is corrected to %j", async ([command, expected, options]) => {
  const { findings } = await check(command, options);
  expect(findings.map(({ fix }) => commandsIn(fix))).toEqual([expected]);
});
