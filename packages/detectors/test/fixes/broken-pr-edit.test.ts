import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { chooser, corrected, ran, run, SHELLS } from "./harness.js";

const ROUNDS = 20;
const config = { detectors: { "broken-pr-edit": "deny" } };
const stubs = { gh: "", before: "", after: "", otherwise: "" };
/** Each option, and the word of `gh api` that makes its change. */
const CHANGES = [
  ["--title 'It'\\''s $5'", "title=It's $5"],
  [`--body "$(cat <<'EOF'\nOne\n\n  \`two\`\nEOF\n)"`, "body=One\n\n  `two`"],
  ["--add-label 'needs review'", "labels[]=needs review"],
  ["--add-reviewer dev", "reviewers[]=dev"],
  ["--remove-label old", "repos/o/r/issues/7/labels/old"],
];

test.for(SHELLS)("in %s, the changes are made where gh pr edit fails", { timeout: 120_000 }, async (shell, context) => {
  needs(context, shell);
  const { pick } = chooser(7);
  for (let round = 0; round < ROUNDS; round++) {
    const changes = [...new Set([pick(CHANGES), pick(CHANGES)])];
    const edit = `gh pr edit 7 -R o/r ${changes.map(([option]) => option).join(" ")}`;
    const command = pick([
      edit,
      `before && ${edit} >/dev/null && after`,
      `${edit} || otherwise`,
      `! before || ${edit}`,
    ]);
    const fixed = await corrected("broken-pr-edit", command, { shell, config });
    const rest = ({ calls, status }) => [status, calls.filter(([name]) => name !== "gh")];

    const outcome = run(shell, fixed, { stubs, failing: ["gh pr edit"] });
    expect(rest(outcome), fixed).toEqual(rest(run(shell, command, { stubs })));
    expect(outcome.calls.flat(), fixed).toEqual(expect.arrayContaining(changes.map(([, word]) => word)));
    for (const failing of [["gh"], ["before"]]) {
      const [original, failed] = [command, fixed].map((text) => run(shell, text, { stubs, failing }));
      expect([rest(failed), ran(failed, "gh")], fixed).toEqual([rest(original), ran(original, "gh")]);
    }
  }
});
