import { expect, test } from "vitest";
import { literalText } from "../src/rules/literal-text/literal-text.js";
import { check } from "../src/index.js";
import { verdicts } from "./verdicts.js";

const options = { detectors: [literalText], cwd: "/p" };

verdicts("literal-text", options, {
  deny: [
    "gh api graphql -f query=@search.graphql",
    "gh api repos/o/r/issues/1/comments -fbody=@-",
    'gh api repos/o/r/issues/1/comments -f body=@"$DIR/a.md"',
    't=$(mktemp); gh issue create -t x -b "@$t"',
    "echo hi >reply; gh pr review 1 -c -b @reply",
    "gh pr comment 1 --body='@./my notes'",
    "gh release create v1 --notes @docs/notes.md",
    "git commit -m @message.txt",
    "echo hi | gh issue comment 2 --body -",
    "gh pr create -t x -b - <<'E'\nhi\nE",
    "git commit -m - <message",
    "echo hi | gh api repos/o/r/issues -f body=-",
    'gh api repos/o/r/issues -f body=@"$x"',
    'gh pr comment 1 -b "@$BODY_FILE"',
    'for a in *.md; do gh pr comment 1 -b "@$a"; done',
    "v=2; git commit -F - <<'E'\nRelease ${v}\nE",
    "export V=2; gh pr create -t x -b \"$(cat <<'E'\nRelease $V\nE\n)\"",
    "cat >b <<'E'\nLog:\n$(cat log)\nE\ngh pr comment 1 -F b",
  ],
  warn: [
    "git commit -F - <<'E'\nDone on $(date +%F).\nE",
    "v=2; git tag $v -F - <<'E'\nRelease $v\nE",
    "gh pr comment 1 -b 'one\\ntwo'",
    'gh pr comment 1 -b "Done:\\n- a\\n- b"',
    'git commit -m "Subject\\n\\nBody for $X"',
    'gh api repos/o/r/issues -f title=t -f body="## Why\\nSpeed"',
    'echo "One.\\n\\nTwo." >b; gh pr create -t t -F b',
    "git commit -m \"$(cat <<'E'\nFix \\`parse\\`\nE\n)\"",
    "gh pr comment 1 -F - <<'E'\n\\`\\`\\`sh\nls\n\\`\\`\\`\nE",
  ],
  allow: [
    "gh pr comment 1 -b -",
    "echo hi | gh pr comment 1 -F -",
    'gh api repos/o/r/issues -f body="@$AUTHOR"',
    'gh pr comment 1 -b "@$ORG/$TEAM"',
    "git commit -F - <<'E'\nNo more $TMPDIR, $(CC) or $(document)\nE",
    "git commit -F - <<'E'\nUse $(date) here\nE",
    "v=2; git commit -F - <<'E'\nSee `$v` and\n\n    echo $v\n```\n$(cat f)\n```\nE",
    "v=2; git commit -F - <<E\nRelease $v\nE",
    "v=2; envsubst <<'E' | git commit -F -\nRelease $v\nE",
    "v=2 git commit -F - <<'E'\nReads $v\nE",
    "export GH_TOKEN=a; gh pr comment 1 -F - <<'E'\nSet $GH_TOKEN first\nE",
    "PATH=$PATH:bin; git commit -F - <<'E'\nAdd bin to $PATH\nE",
    "gh pr comment 1 -b @dev",
    "gh pr comment 1 -b '@dev see notes.md'",
    "gh pr comment 1 -b '@dependabot rebase'",
    'gh pr comment 1 -b "@$REVIEWER"',
    "gh pr edit 1 --add-assignee @me --title @scope/a.js",
    "gh api repos/o/r/issues/1/comments --field body=@a.md",
    "gh pr comment 1 -b 'Split on `a\\nb` now'",
    "git commit -m 'Handle \\r\\n and \"\\n\" and \\n\\n alike'",
    "git commit -m 'Fix C:\\new and src\\name.ts'",
    "git commit -F - <<'E'\nKeep a\\nb as it is\nE",
    'gh api repos/o/r/issues --input - <<<\'{"body":"a\\n\\nb"}\'',
    "git commit -F - <<E\nFix \\`parse\\`\nE",
    "gh pr comment 1 -F - <<'E'\n```\necho \"\\`a\\`\"\n```\nWrite `` \\`a\\` `` there\nE",
    "git log --format='%s\\n%b'",
  ],
});

test.each([
  ["gh api repos/o/r/issues -f body=@a.md", "-F body=@a.md"],
  ["gh pr comment 1 -b @a.md", "--body-file a.md"],
  ["gh issue close 1 -c @a.md", '"$(cat a.md)"'],
])("the fix for %s", async (source, fix) => expect((await check(source, options)).findings[0].fix).toContain(fix));

test("a heading goes into a heredoc, since in quotes it would need approval", async () => {
  const [{ fix }] = (await check('gh pr comment 1 -b "Done.\\n\\n## Why"', options)).findings;
  expect(fix).toContain("--body-file - and a quoted heredoc");
  expect(fix).not.toContain("Written correctly");
});
