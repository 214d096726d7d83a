import { describe, expect, test } from "vitest";
import { analyze } from "../src/index.js";

const roundTrip = (part: unknown) => JSON.parse(JSON.stringify(part));

/** What JSON would hold if no part had a `toJSON`. */
function inFull(part: unknown): unknown {
  if (Array.isArray(part)) return part.map(inFull);
  if (typeof part !== "object" || part === null) return part;
  return Object.fromEntries(Object.entries(part).map(([key, field]) => [key, inFull(field)]));
}

describe("the JSON of an ordinary command is whole", () => {
  test.for([
    'x=$(git rev-parse HEAD); y=${x%?}; sudo env A=1 tee "${y#a}" < in > out',
    'for f in a b "$(ls)"; do if t; then x=$f; fi; rm "$x"; done',
    'x=$(a "$x" "$x");'.repeat(4),
    `tee out <<'E'\n${"a long text\n".repeat(20_000)}E`,
  ])("%#", (source) => {
    const analysis = analyze(source);
    expect(JSON.stringify(analysis)).toBe(JSON.stringify(inFull(analysis)));
  });
});

describe("twice the command gives little more than twice the JSON", () => {
  const USE = 'cat "$x" > "$x"';
  const repeated = (step: string) => (count: number) => `x=$(a); ${step.repeat(count)} ${USE}`;
  const words = (count: number) => Array.from({ length: 10 * count }, (_, index) => `f${index}`).join(" ");

  test.for<[string, (count: number) => string]>([
    ["output", repeated('x=$(a "$x" "$x");')],
    ["stdin", repeated('x=$(a <<< "$x$x");')],
    ["a directory", repeated('x=$(cd "$x"; a "$x");')],
    ["a sink", repeated('x=$(a "$x" 2> "$x");')],
    ["an operator", repeated('x=${x%"$x"};')],
    ["a trimmed hole", repeated('x=$(printf %s "${x%"$x"}");')],
    ["arithmetic", repeated("y=$x; x=$((x + y));")],
    ["branches", repeated('if t; then x="a$x"; fi;')],
    ["a file", repeated('x=$(< "$x/$x");')],
    ["a loop", repeated('for i in $x $x; do x=$(a "$i"); done;')],
    ["an effect for each operand", (count) => `rm ${words(count)}`],
  ])("through %s", ([, command]) => {
    const sizeAt = (count: number) => JSON.stringify(analyze(command(count))).length;
    expect(sizeAt(120)).toBeLessThan(2.5 * sizeAt(60));
  });
});

describe("what is too large", () => {
  test("an invocation is whole in its list, and named where it is referred to", () => {
    const { invocations, effects, writes } = analyze(`${'x=$(a "$x" "$x");'.repeat(40)} echo "$x" > out`);
    const [, argument] = roundTrip(invocations.at(-1)).argv;
    expect(argument.pieces).toMatchObject([{ kind: "output" }]);
    expect(argument.pieces[0].invocation).toEqual({ index: 39, program: "a" });
    expect(roundTrip(invocations.at(-1)?.argv[1])).toEqual(argument);
    expect(roundTrip(writes.at(-1)).writer).toEqual({ index: 40, program: "echo" });
    expect(roundTrip(effects.findLast(({ op }) => op === "unknown")).by).toEqual({ index: 39, program: "a" });
  });

  test("a loop's items are left out", () => {
    const loopOver = (words: string) => roundTrip(analyze(`for i in ${words}; do a; done`)).invocations[0].via[0].loop;
    expect(loopOver("{1..500}").items).toHaveLength(500);
    expect(loopOver("{1..5000} {1..5000}")).not.toHaveProperty("items");
  });

  test("a wrapper is named", () => {
    const { via } = roundTrip(analyze(`${"nice ".repeat(40)} a`).invocations.at(-1));
    expect(via.at(0).invocation.argv).toHaveLength(41);
    expect(via.at(-1).invocation).toEqual({ index: 39, program: "nice" });
  });

  test("a hole keeps its id and loses its cause, however deep that is", () => {
    const value = analyze(`${"x=${x%a};".repeat(5000)} a "$x"`).invocations.at(-1)?.argv[1];
    const [hole] = value?.known === false ? value.pieces : [];
    expect(hole).toMatchObject({ kind: "computed" });
    expect(roundTrip(hole)).toEqual({ kind: "limit", id: typeof hole === "object" && hole.id, trimmed: false });
  });
});
