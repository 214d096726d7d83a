// An analysis owns its state, so nothing that happens around it shows in its result.
import { computed, piecesOf } from "@foreshell/analysis/internal";
import { expect, test } from "vitest";
import { programsFor } from "./differential/programs.js";
import { seeded } from "./differential/templates.js";
import { run } from "./support.js";

const idsOf = (value) => piecesOf(value).flatMap((piece) => piece.id ?? []);
const ask = (call) => [call.env("UNSEEN"), call.readFile("unread"), call.resolve("f")];

test("two runs give deeply equal results, hole ids included", () => {
  const programs = programsFor("bash");
  const random = seeded(1);
  for (const source of Array.from({ length: 60 }, () => programs.draw(random))) {
    const first = run(source);
    run('declare -a l=($(a) "$b"); echo $? > "$F"; x=1; while a; do x=$x$x; done');
    const second = run(source);
    expect(second, source).toStrictEqual(first);
    expect(second.invocations.map(ask), source).toStrictEqual(first.invocations.map(ask));
  }
});

test("a hole that is made later, or outside, shares its id with no other", () => {
  const [call] = run('a "$X" "$Y" *').invocations;
  run("b");
  const values = [...call.argv, computed("outside"), call.env("Z"), call.readFile("f"), computed("outside")];
  const ids = values.flatMap(idsOf);
  expect(ids).toHaveLength(7);
  expect(new Set(ids).size).toBe(7);
});

test("a value that overflows in one run leaves no gap in the next", () => {
  const [call] = run("a").invocations;
  const wide = { known: false, pieces: Array.from({ length: 200 }, () => computed("outside").pieces[0]) };
  call.resolve(wide);
  expect(run(`a ${'"$X"'.repeat(200)}`).gaps).toMatchObject([{ kind: "limit" }]);
  expect(run("a; b").gaps).toEqual([]);
});
