// A long text is kept in leaner forms than a short one, which must not show in the result.
import { expect, test } from "vitest";
import { mayFollow } from "../src/internal.js";
import { last, run, sketch } from "./support.js";

const SHELLS = ["bash", "zsh"];
const COMMANDS = [
  "cd a && rm -rf b c/* || echo no >log",
  "x=1 env y=2 git -C .. status -s | grep -c a{1,2}",
  "f() { cat $1; }; echo text >a; f a | sort; (f b) 2>/dev/null",
  "for n in 1 2; do echo `echo \\`date\\` $n` $((n + 1)); done",
];

test.each(SHELLS.flatMap((shell) => COMMANDS.map((source) => [shell, source])))(
  "%s makes the same of %s in front of a long comment",
  (shell, source) => {
    const [short, long] = [source, `${source}\n#${"-".repeat(20_000)}`].map((text) => run(text, { shell }));
    expect(JSON.stringify(long)).toBe(JSON.stringify(short));
    const spans = ({ invocations }) => invocations.map((call) => call.argv.map((_, at) => call.spanOf(at)));
    expect(spans(long)).toEqual(spans(short));
  },
);

test.each([255, 256, 257, 3000])("in a chain of %i, each command gates all the later ones", (count) => {
  const { invocations } = run(`${"a && ".repeat(count - 1)}a || failed; after`);
  const [failed, after] = invocations.slice(count);
  for (const at of [0, count >> 1, count - 2]) {
    const call = invocations[at];
    expect(call.status.gates.onSuccess).toEqual([{ from: at + 1, to: count }]);
    const followsFailure = [invocations[at + 1], failed, after].map((later) => mayFollow(call, "failure", later));
    expect(followsFailure).toEqual([false, true, true]);
  }
});

test.each([0, 255, 256, 599])("a value that item %i of a long chain sets is unknown after it", (at) => {
  const items = Array.from({ length: 600 }, (_, index) => (index === at ? "{ x=new; test -e a; }" : "test -e a"));
  const source = `x=old; y=kept; test -e a || ${items.join(" || ")}; echo "$x" "$y"`;
  expect(last("echo", source).argv.slice(1).map(sketch)).toEqual(["<branches>", "kept"]);
});

test("what was listed before the limit on work keeps its gates", () => {
  const { invocations, gaps } = run(`cd a && rm b; ${"a;".repeat(400_000)}`);
  expect(gaps.at(-1).message).toContain("steps");
  expect(invocations[0].status.gates.onSuccess).toEqual([{ from: 1, to: 2 }]);
});
