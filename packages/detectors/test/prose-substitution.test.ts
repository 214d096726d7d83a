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
    'echo "- tried `make clean` again" >> notes.txt',
    'echo "Next: `make clean`" >> notes.txt',
    "printf '%s\\n' \"check `git status` first\" | tee -a log",
    'echo "- `retry_limit`" >> notes.md',
    'echo "Now run `npm install` again"',
    'sudo notify-send "Is `retry_limit` still used?"',
    'tracker add --title "Rename `a.b` in the docs"',
    'curl -d "{\\"text\\": \\"We ran `make deploy` on the new host today\\"}" "$URL"',
    'note="Drop `old_name` soon"; tracker add "$note"',
    'rg "`setup`" docs',
    'grep -rn -e "### `search`" .',
    'git grep "a|`b`|c"',
    'perl -pi -e "s/`old_name`/x/" a.txt',
    "cat >notes.txt <<E\nTry `make`\nE",
    "mail -s Hi dev <<E\nThe flag `dry_run` is gone.\nE",
    "cat >a.py <<E\n# Returns `None` when empty\nE",
    "tracker add <<E\n```\nls\n```\nE",
    'git commit -m "Fix the `date` column"',
    'git commit -m "Sort by `id`"',
    'git commit -m "Fix `basename` on macOS"',
    'git commit -m "Now costs $0"',
    'gh pr comment 1 -b "From $40 to $25"',
    'echo "Spent $0.50 on it" >> costs.txt',
    'tracker add "Refund $5 to them"',
    "cat >a.md <<E\nThe plan is $9/month.\nE",
  ],
  allow: [
    'git commit -m "Built on `date +%F` from `git rev-parse --short HEAD`"',
    'echo "We build with `node -v` and `rustc -V` and `go version` now" >> notes',
    "cat >a.md <<E\nWritten by `whoami` in `pwd` with Node `node --version`\nBranch: `git log -1`\nE",
    'echo "Files: `ls | wc -l`"',
    'echo "There are `ls | wc -l` files here" >>log',
    'echo "The newest is called `ls -t | head -1` today" >>log',
    'echo "Now at version `cat VERSION` of it" >>log',
    'echo "We found `grep -c a b` of them"',
    'echo "Result: `compute 1`" >>log',
    'echo "Got number `./next-id` this time" >>log',
    'n() { compute; }; echo "We got `n` of them" >>log',
    'cd "`dirname $0`"',
    'grep "`whoami`" /etc/passwd',
    'grep -r a "`brew --prefix`/etc"',
    'make CFLAGS="-O2 `pkg-config --cflags a`"',
    'echo "export PATH=`npm bin`:$PATH" >>rc',
    "cat >run.sh <<E\nfor f in `lister`; do :; done\ngcc -o a a.c `pkg-config --libs a`\nE",
    "cat >a.conf <<E\nlisten `get_port`;\nE",
    'save() { git commit -m "Release $1"; }; save',
    'set -- 2.0; git commit -m "Release $1"',
    'git commit -m "Costs \\$40, or ${1:-nothing}"',
    'echo "The shell is $0"',
    'echo "Usage: $0 takes a file" >&2',
    'echo "started by $0 today" >>log',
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

test("a command for another shell is no sentence", async () => {
  expect((await check('ssh host "docker rm `docker ps -q`"', options)).findings).toEqual([]);
});
