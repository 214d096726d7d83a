import { expect, test } from "vitest";
import { proseSubstitution } from "../src/rules/prose-substitution/prose-substitution.js";
import { check } from "../src/index.js";
import { verdicts } from "./verdicts.js";

const options = { detectors: [proseSubstitution], cwd: "/p" };

verdicts("prose-substitution", options, {
  deny: [
    'git -C a commit -qam "Use `pwd` here"',
    'git commit -m Subject --message="Calls `true`"',
    'git tag -a v1 -m "Adds `lint`"',
    'gh pr create --title "`make release`" --body x',
    'gh pr close 1 -c "Replaced by `b`"',
    'gh release create v1 --notes "Run `migrate`"',
    'gh api repos/o/r/issues/1/comments -f body="See `a`"',
    'gh api repos/o/r/issues --input - <<E\n{"body": "See `a`"}\nE',
    'm="Fix `parse`"; git commit -m "$m"',
    'say() { gh pr comment 1 -b "$1"; }; say "Fixed `a` too"',
    'git commit -m "$(cat <<E\nFix `parse`\nE\n)"',
    "git commit -F - <<E\n```\nls\n```\nE",
    "cat >reply <<E\nTry `make`\nE\nnpm test\ngh pr comment 1 -F reply",
    "tee -a docs/A.MD <<E\n`ls`\nE",
    "{ date; cat <<E\n`ls`\nE\n} >a.md",
    "cat >t <<E\n`ls`\nE\nmv t a.md",
    'cat >"$DIR/a.md" <<E\nUse `make`\nE',
  ],
  allow: [
    'git commit -m "Use \\`pwd\\`"',
    'v=`git describe`; git commit -m "Release $v"',
    'v="`git describe`"; git tag -m "Release $v" v1',
    'git commit -m "`cat message.txt`"',
    'git commit -m "Built $(echo `date`)"',
    'git commit --date "`date`" -m x',
    'gh pr view "`git branch --show-current`"',
    'gh api "repos/o/r/commits/`git rev-parse HEAD`"',
    "cat >run.conf <<E\nuser=`whoami`\nE",
    "cat >a.md <<E\n\\`ls\\` at $(date)\nE",
    "cat >a.md <<\\E\n`ls`\nE",
    'echo "Built `date`" >>log.md',
  ],
});

test("one heredoc gives one finding, on the backticks", async () => {
  const source = "cat >a.md <<E\n`a b` and `c`\nE\ngh pr comment 1 -F a.md";
  const { findings } = await check(source, options);
  expect(findings.map(({ start, end }) => source.slice(start, end))).toEqual(["`a b`"]);
});
