// The losses that dangerous-delete foretells, and its fixes, with the real programs in a sandbox.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { lines } from "../verdicts.js";
import { corrected, SHELLS } from "./harness.js";

const FILES = `mkdir old; echo one > old/a.md; echo two > old/b.md; printf 'b\\na\\n' > f; chmod +x f
echo one > a.txt; echo two > b.txt`;

/** Runs a command among FILES, where only a folder in memory is writable. Gives what `afterwards` prints. */
function outcome(shell, setup, command, afterwards) {
  const script = `${FILES}\n${setup}\n${shell} -c "$0" > /dev/null 2>&1\n${afterwards}`;
  const jail = "--unshare-all --die-with-parent --ro-bind / / --dev /dev --tmpfs /mnt --chdir /mnt".split(" ");
  const { stdout, stderr } = spawnSync("bwrap", [...jail, "sh", "-c", script, command], { encoding: "utf8" });
  expect(stderr).toBe("");
  return stdout;
}

// Each fails while there is no folder `new`.
const SAVING = lines(String.raw`
  mv old/* new/; rm -rf old
  cp -r old/. new/x/; echo copied; rm -rf old
  mv old/* new/ || true; rm -rf old
  mv old/* new/ || echo failed; rm -rf old
  mv old/* new/; grep -q none f; rm -rf old
  mv old/a.md new/; mv old/b.md new/; rm -rf old
  set -e; mv old/* new/ && echo moved; rm -rf old
  tar cf new/old.tar old; rm -rf old
  mv -v old/* new/ | tail -1 && rm -rf old
  (cd old && mv a.md b.md ../new/); rm -rf old
  for f in old/*; do mv "$f" new/; done; rm -rf old
  for f in old/*; do mv "$f" new/ || echo "skipped $f"; done && rm -rf old
  find old -type f -exec mv {} new/ \; && rm -rf old
  find old -type f -exec mv {} new/ \; ; rm -rf old
  find old -type f | while read -r f; do mv "$f" new/; done; rm -rf old
`);

const REWRITING = [
  ["sort f > f", "a\nb\n"],
  ["tr a c < f > ./f", "b\nc\n"],
  ["{ sleep 0.2; cat f; } | sort > f", "a\nb\n"],
  ["{ sleep 0.2; sort f; } | tee f", "a\nb\n"],
  ["{ echo title; sort f; } > f", "title\na\nb\n"],
  ["false || sort f > f", "a\nb\n"],
  ['for name in f*; do sort "$name" > "$name"; done', "a\nb\n"],
  ['while read -r line; do echo "-$line"; done < f > f', "-b\n-a\n"],
  ["sed -n -i s/a/c/ f", "b\nc\n"],
  ["sed -ni /a/d f", "b\n"],
  ["perl -ni -e s/a/c/ f", "b\nc\n"],
];

const HARMLESS = ["sort -o f f", 'echo "$(sort f)" > f', 'text=$(cat f); echo "$text" | sort > f'];

const DISPLACING = lines(String.raw`
  mkdir old/kept && mv old/*.md old/kept/ && rm -rf old && rm a.txt b.txt
  rm -r old; for f in a.txt b.txt; do mv "$f" all.md; done
  rm -r old; find . -maxdepth 1 -name '*.txt' -exec mv {} all.md \;
`);

describe.for(SHELLS)("in %s", { timeout: 60_000 }, (shell) => {
  const fix = (command) => corrected("dangerous-delete", command, { shell });

  test.for(SAVING)("the delete waits: %s", async (command, context) => {
    needs(context, shell, "sandbox");
    const fixed = await fix(command);
    const [whatIsLeft, everything] = ["cat old/* 2> /dev/null", "find . | sort"];
    expect(outcome(shell, "", command, whatIsLeft)).toBe("");
    expect(outcome(shell, "", fixed, whatIsLeft), fixed).toBe("one\ntwo\n");
    expect(outcome(shell, "mkdir new", fixed, everything), fixed).toBe(
      outcome(shell, "mkdir new", command, everything),
    );
  });

  test.for(REWRITING)("the file is read first: %s", async ([command, meant], context) => {
    needs(context, shell, "sandbox");
    const fixed = await fix(command);
    expect(outcome(shell, "", command, "grep -v title f")).toBe("");
    expect(outcome(shell, "", fixed, "test -x f && cat f*"), fixed).toBe(meant);
  });

  test.for(HARMLESS)("nothing is lost: %s", (command, context) => {
    needs(context, shell, "sandbox");
    expect(outcome(shell, "", command, "cat f")).toBe("a\nb\n");
  });

  test.for(DISPLACING)("every file is kept: %s", async (command, context) => {
    needs(context, shell, "sandbox");
    const fixed = await fix(command);
    const texts = "grep -rhE 'one|two' . | sort";
    expect(outcome(shell, "", command, texts)).not.toBe("one\ntwo\n");
    expect(outcome(shell, "", fixed, texts), fixed).toBe("one\ntwo\n");
  });
});
