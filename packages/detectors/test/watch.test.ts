// A caller's bound on time or memory ends a check with what has been found, and a gap for the rest.
import { WATCH } from "@foreshell/analysis/internal";
import { expect, test } from "vitest";
import { check } from "../src/index.js";

const SILENCED = "git push &>/dev/null";
const SOURCE = `${SILENCED}\n${"a\n".repeat(3000)}${SILENCED}\ngh pr edit 1 --body b`;
const config = { detectors: { "pr-body-stamp": { failClosed: true } } };

function stoppingAfter(looks, phase) {
  const limitReached = (asked) => (asked === phase && looks-- <= 0 ? "one blink" : undefined);
  return { [WATCH]: { sizeLimit: 100_000, limitReached } };
}

test.each(["analysis", "detectors"])("a check that is stopped in the %s", async (phase) => {
  const { findings, gaps } = await check(SOURCE, { config, ...stoppingAfter(2, phase) });
  const message = "the command takes more than the limit of one blink";
  expect(gaps).toMatchObject([{ kind: "limit", message, span: { end: SOURCE.length } }]);
  expect(findings).toMatchObject([
    { detector: "silenced-mutation", start: 0 },
    { detector: "pr-body-stamp", message: expect.stringContaining("could not be checked") },
  ]);
});

test("the start of a command is judged however late it is", async () => {
  const late = { [WATCH]: { sizeLimit: 100_000, limitReached: () => "one blink" } };
  const { findings } = await check(`rm -rf ~\n${SOURCE}`, { env: { HOME: "/home/a" }, ...late });
  expect(findings.map(({ detector }) => detector)).toEqual(["dangerous-delete", "silenced-mutation"]);
});

const LOOPS = "for a in {1..30}; do for b in {1..30}; do echo $a $b; done; done";

test.each([
  'die() { echo "$1" >&2; exit 1; }; for i in {1..200}; do (cd d$i || die $i; rm -rf *; echo $i; ls); done',
  `${LOOPS}\ns() { D=$1; }; s ""; s /tmp/x; rm -rf "$D"/*`,
  "touch f{1..9999}\nchk() { [ $? -eq 0 ] || exit 1; }; make; chk; git push >/dev/null 2>&1; chk",
])("expensive code brings no refusal on %j", async (source) => {
  expect((await check(source, { cwd: "/home/a/project", env: { HOME: "/home/a" } })).findings).toEqual([]);
});

test("a watch that never stops it changes nothing", async () => {
  expect(await check(SOURCE, stoppingAfter(Infinity, "analysis"))).toEqual(await check(SOURCE));
});

test.each([
  [SILENCED, 0],
  [SOURCE, 1],
])("a watch is told of long work, once (%#)", async (source, times) => {
  let told = 0;
  expect(await check(source, { [WATCH]: { onLongWork: () => told++ } })).toEqual(await check(source));
  expect(told).toBe(times);
});

test("a watch bounds the tree", async () => {
  const { gaps } = await check(SOURCE, { [WATCH]: { sizeLimit: 100, limitReached() {} } });
  expect(gaps).toMatchObject([{ kind: "limit", message: expect.stringContaining("100 tokens") }]);
});
