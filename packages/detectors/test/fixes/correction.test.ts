import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { defineDetector } from "../../src/index.js";
import { applyEdits, correction } from "../../src/shared/correction.js";
import { commandsIn, remediesOf, remedy } from "../../src/shared/wording.js";
import { proveFix, ran, SHELLS } from "./harness.js";

const replace = (source, old, text) => ({ start: source.indexOf(old), end: source.indexOf(old) + old.length, text });

test("edits apply in source order, each once, and may not overlap", () => {
  const edits = [replace("a b c", "c", "z"), { start: 0, end: 0, text: "x " }, replace("a b c", "c", "z")];
  expect(applyEdits("a b c", edits)).toBe("x a b z");
  expect(() => applyEdits("a b c", [replace("a b c", "a b", ""), replace("a b c", "b c", "")])).toThrow("overlap");
});

test.for(["old", "old <<-E\n\tone\n  two\n\tE", "old <<'E'\n```sh\nls\n```\n\nE\n", "  old"])(
  "the whole of %j comes back out of a fix",
  (source) => {
    const first = correction("Do this:", source, [replace(source, "old", "new")]);
    const fix = `${first}\nA note.\n${remedy("Or:", "other")}`;
    expect(remediesOf(fix)).toEqual([first, "A note.", "Or:\n  other"]);
    expect(commandsIn(fix)).toEqual([source.replace("old", "new"), "other"]);
  },
);

test.for([`: ${"x".repeat(2000)}`, ": '\x1b'"])("what cannot be repeated is shown by its change (%#)", (start) => {
  const source = `${start}\nmake | tail\nlast`;
  const fix = correction("Drop the pipe:", source, [replace(source, " | tail", "")]);
  expect(fix).toMatch(/^Drop the pipe\. .*not repeated.*\n```diff\n- make \| tail\n\+ make\n```$/);
  expect(commandsIn(fix)).toEqual([]);
});

test.for(SHELLS)("the harness passes a cure in %s, and nothing less", async (shell, context) => {
  needs(context, shell);
  const command = "make | tail && ship";
  const prove = (text) => {
    const fix = correction("Try:", command, [replace(command, " | tail", text)]);
    const detector = defineDetector({
      id: "tail",
      summary: "tail",
      severity: "deny",
      programs: ["tail"],
      examples: { bad: [], good: [] },
      check: (_, { report }) => report({ message: "tail", fix }),
    });
    const world = { stubs: { make: "", ship: "" }, failing: ["make"] };
    const hasFault = (outcome) => ran(outcome, "ship");
    return proveFix({ detector: "tail", shell, command, options: { detectors: [detector] }, hasFault, ...world });
  };
  expect(await prove("")).toBe("make && ship");
  await expect(prove(" | cat")).rejects.toThrow("still there");
  await expect(prove(" && false")).rejects.toThrow("corrected");
  await expect(prove(" | tail -1")).rejects.toThrow("tail -1");
});
