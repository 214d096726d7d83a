// The checkouts are real, and the commands are only judged.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemPorts } from "@foreshell/hook-cli";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { discardedWork } from "../src/rules/discarded-work/discarded-work.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines } from "./verdicts.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-discard-")));
afterAll(() => rmSync(root, { recursive: true }));

const env = {
  PATH: process.env.PATH,
  HOME: root,
  GIT_AUTHOR_NAME: "a",
  GIT_COMMITTER_NAME: "a",
  EMAIL: "a@example.com",
};
const CLEAN = `git init -q -b main; mkdir src docs build; echo build/ > .gitignore; echo x > build/out
  for f in src/app.py src/util.py docs/guide.md notes; do echo "$f" > $f; done; git add -A; git commit -qm First
  git switch -qc topic; echo topic > only-topic; echo topic > notes; git add -A; git commit -qm Topic; git switch -q main`;

function checkoutWith(setup: string) {
  const cwd = join(mkdtempSync(join(root, "case-")), "project");
  mkdirSync(cwd);
  execFileSync("bash", ["-ec", `${CLEAN}\n${setup}`], { cwd, env, stdio: "pipe" });
  return cwd;
}

function judge(command: string, cwd: string, ports = systemPorts) {
  return check(command, { cwd, ports, detectors: [discardedWork] });
}

function inCheckout(name: string, setup: string, table: { deny?: string; allow: string }) {
  describe(name, () => {
    let cwd;
    beforeAll(() => void (cwd = checkoutWith(setup)));
    const rows = Object.entries(table).flatMap(([verdict, text]) => lines(text).map((command) => [verdict, command]));
    test.for(rows)("%s: %s", async ([verdict, command]) => {
      const result = await judge(command, cwd);
      expect(result).toMatchObject({ verdict, crashes: [], undecided: [] });
      for (const fixed of result.findings.flatMap(({ fix }) => commandsIn(fix)))
        expect(await judge(fixed, cwd), fixed).toMatchObject({ findings: [], crashes: [] });
    });
  });
}

inCheckout("a staged file that was deleted", "echo edit >> src/app.py; git add src; rm src/app.py", {
  deny: "git checkout HEAD -- 'src/*'",
  allow: "git checkout HEAD -- src/*",
});

inCheckout("an edit, while git is pointed elsewhere", "echo edit >> src/app.py", {
  allow: `export GIT_DIR=/none/.git GIT_WORK_TREE=/none; r() { curl -f x || r; }; r; git reset --hard`,
});

inCheckout("a new file that is staged", "echo new > docs/new.md; git add docs", {
  deny: "git reset -q; git clean -fd -e '*.py'",
  allow: "git reset -q; git clean -fd -e '*.md'",
});

inCheckout("an edit", "ln -s src link; git add link; git commit -qm Link; echo edit >> src/app.py; mkdir ../empty", {
  deny: `git checkout src
    git checkout HEAD src/app.py
    git checkout notes src/app.py
    git checkout -f
    git switch -f topic
    git restore '*.py'
    git restore *.py
    git restore src/*
    git restore ':!docs'
    git restore ':(icase)SRC'
    git restore ':(glob)**/app.py'
    git -C docs restore :/
    git -C src restore *.py
    git -C link restore .
    git --git-dir=.git --work-tree=. reset --hard
    cd "$(git rev-parse --show-toplevel)" && git restore .
    git fetch && git reset --hard origin/main
    git reset --hard "$BASE"
    git rm -rf src
    git checkout-index -af
    git show HEAD:src/app.py > src/app.py
    git show HEAD:src/app.py > /tmp/a && cp /tmp/a src/app.py
    rm -r src
    for f in src/*; do rm "$f"; done
    false || git reset --hard
    retry() { curl -f x || retry; }; retry; git reset --hard
    ${"mv f{1..9999} d; ".repeat(9)} git reset --hard
    rm -rf f{1..999} src
    rm src/*.py
    rm -rf ../project
    find . -name '*.py' -delete
    find src -type f | xargs rm
    find . -name src -exec rm -rf {} +
    rsync -a --delete ../empty/ src/
    git commit -m x && git reset --hard
    git commit -m x notes && git reset --hard
    git commit -am x || git reset --hard
    if test "$A"; then git stash; else git reset --hard; fi
    git stash push docs && git reset --hard
    git stash; git stash pop; git checkout .
    export A=1; retry() { curl -f x || retry; }; retry; git reset --hard
    git diff --stat > /tmp/p; git checkout .
    git diff; git checkout .
    git diff > p; git checkout .; git clean -f
    cp src/util.py /tmp/u && git checkout src
    cp src/app.py src/b && rm -r src
    grep -r x src > /tmp/found; rm -r src
    git add src && git reset --hard
    git diff --quiet || git reset --hard`,
  allow: `git checkout topic
    git checkout docs
    git checkout -b src
    git checkout -p src
    git checkout -- src missing
    git reset --hard missing
    git reset --keep topic
    git restore . ':!src'
    git restore ':(glob)*.py'
    git restore ':(literal)*.py'
    git -C docs restore .
    git -C src restore *
    git --git-dir=/elsewhere reset --hard
    git restore "$FILE"
    git rm -r src
    git rm -r --cached src
    git rm -f src
    git clean -fdx
    git show HEAD:src/app.py > /tmp/old.py
    git show HEAD:src/app.py >> src/app.py
    rm -rf src/app.py docs link build
    rm -ri src
    rm src/*.pyc
    rm -rf "src/$NAME"
    mv src lib
    trash src
    find . -name '*.pyc' -delete
    find src -empty -delete
    find src -type f -mtime +7 -exec rm {} +
    find src -name '*.py' ! -name app.py | xargs rm
    for f in src/*; do test -s "$f" || rm "$f"; done
    rsync -an --delete ../empty/ src/
    rsync -a --delete --exclude '*.py' ../empty/ src/
    git commit -am x; git reset --hard
    git add -A && git commit -m x && git reset --hard
    git add src && git checkout .
    git stash && git reset --hard && git stash pop
    git diff | tee /tmp/p; git checkout .
    git diff > p; git checkout .; git apply p; git clean -f
    cp src/app.py /tmp/ && git checkout src
    cp -r src "$BACKUP" && rm -r src
    cp src/*.py ../empty && rm -r src
    cat src/app.py > /tmp/a; git checkout src
    tar czf /tmp/src.tgz src && rm -r src
    for f in src/*; do case $f in *.o) rm "$f";; esac; done
    false && git reset --hard
    test -d missing && git reset --hard
    git diff --quiet && git reset --hard
    if [ -z "$(git status --porcelain)" ]; then git reset --hard; fi
    ssh host git reset --hard
    cd .. && git reset --hard`,
});

inCheckout("staged changes", "echo edit >> src/app.py; echo new > docs/new; git add -A", {
  deny: `git reset --hard
    git restore -SW src
    git restore -SW docs
    git checkout HEAD -- src
    git reset && git checkout .
    git reset && git clean -f
    git stash push notes && git reset --hard
    git diff > /tmp/p && git reset --hard`,
  allow: `git checkout .
    git checkout HEAD -- docs
    git restore --source=HEAD src
    git reset
    git clean -fd
    rm -r src
    git diff --cached > /tmp/p && git reset --hard
    git stash push src && git reset --hard
    git commit -m x && git reset --hard`,
});

inCheckout("untracked files", "echo a > docs/draft; echo b > only-topic; mkdir probe; echo c > probe/main.go", {
  deny: `git clean -f docs
    git clean -f probe
    git clean -fd -e draft -e only-topic
    git clean -fX -e draft
    git -c clean.requireForce=false clean
    git checkout -f topic
    git reset --hard topic
    git checkout topic -- only-topic
    git stash && git clean -fd
    rm -r docs`,
  allow: `git clean -d
    git clean -nfd
    git clean -fdX
    git clean -f -e draft -e only-topic
    git -C src clean -fd
    git reset --hard
    git switch --discard-changes topic
    git stash -u && git clean -fd
    rm -r probe docs/draft
    rm -r probe/*`,
});

inCheckout("no new text", "chmod +x src/app.py; rm src/util.py; git mv notes moved; : > docs/empty", {
  allow: `git reset --hard
    git checkout .
    git clean -f
    rm -r src docs`,
});

inCheckout("the text that the target has", "echo topic > notes; echo topic > only-topic", {
  deny: "git reset --hard",
  allow: "git reset --hard topic",
});

const CONFLICT = "echo main > notes; git commit -qam Main; git merge -q topic || true";
inCheckout("a conflict", `${CONFLICT}; echo edit >> src/app.py`, {
  deny: "git reset --hard",
  allow: `git checkout --theirs notes
    git checkout .
    git checkout HEAD -- notes
    git rm -f only-topic`,
});

inCheckout("a resolved conflict", `${CONFLICT}; echo both > notes`, {
  deny: `git reset --hard
    git checkout --ours notes`,
  allow: "git checkout -- notes",
});

inCheckout("a conflict that has been written in", `${CONFLICT}; echo both >> notes`, {
  deny: `git checkout --ours notes
    git stash; git reset --hard
    git commit -m x; git reset --hard`,
  allow: `git stash && git reset --hard
    git commit -am x; git reset --hard
    git switch -f topic`,
});

inCheckout("a merge with work staged", `${CONFLICT}; echo both > notes; git add notes`, {
  deny: "git reset --hard",
  allow: "git rm -f only-topic",
});

const REFUSING = "echo edit >> src/app.py; echo new > src/draft; echo new > plan; git add -N plan";
inCheckout("steps that git or rm refuses", `${REFUSING}; git worktree add -q ../other topic`, {
  deny: `git stash; git checkout src
    git -C docs restore ':!notes'
    git checkout -f --detach topic
    git checkout -f --ignore-other-worktrees topic
    rm src/draft; git checkout -- src/*`,
  allow: `git stash && git checkout src
    git checkout -f topic
    git add src && git checkout -f missing
    git checkout -- src/*
    git checkout HEAD -- src plan
    git rm -rf src missing
    git rm -f src/app.py docs
    git -C docs rm -rf ':!notes'
    cd src && rm -rf .
    rm -r src src/app.py src/draft`,
});

inCheckout("a staged file that has been added to", "echo a >> notes; git add notes; echo b >> notes", {
  deny: "git diff > /tmp/p && git reset --hard",
  allow: "git diff HEAD > /tmp/p && git reset --hard",
});

const OTHERS = `git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib src/lib; git commit -qm Lib
  echo edit >> src/lib/notes; git clone -q ../lib docs/clone; echo edit >> docs/clone/notes
  git worktree add -q ../tidy topic; git worktree add -q -b busy ../busy; echo new > ../busy/draft`;
inCheckout("other checkouts", OTHERS, {
  deny: `git reset --hard --recurse-submodules
    git submodule update -f
    git submodule deinit -f src/lib
    git rm -f src/lib
    git -C src/lib checkout .
    git clean -ffd
    rm -rf src
    rm -rf docs
    git worktree remove -f busy
    rm -rf ../busy`,
  allow: `git reset --hard
    git submodule update
    git clean -fd
    git worktree remove ../busy
    git worktree remove -f tidy
    git worktree remove -f .`,
});

test("lists the files with how much changed, and offers the waiver", async () => {
  const cwd = checkoutWith("echo edit >> src/app.py; seq 3 > docs/draft");
  const { findings } = await judge("git reset --hard; git clean -fd", cwd);
  expect(findings).toHaveLength(1);
  expect(findings[0].message).toContain("src/app.py (edited, +1 -0), docs/draft (untracked, +3 -0)");
  expect(findings[0].fix).toContain("foreshell allow discarded-work");
});

test("asks git only when a step calls for it, and for one status", async () => {
  const cwd = checkoutWith("");
  const asked = [];
  const ports = systemPorts;
  const query = (question, signal) => (asked.push(question.argv), ports.query(question, signal));
  await judge("git checkout topic; git add -A; git commit -m x; rm notes; ls", cwd, { ...ports, query });
  expect(asked).toEqual([]);
  await judge("git restore src; rm -r docs", cwd, { ...ports, query });
  const statuses = asked.filter((argv) => argv.includes("status"));
  expect(statuses.map((argv) => argv.slice(argv.indexOf("--") + 1))).toEqual([[":(literal)src", ":(literal)docs"]]);
});

test.for(["query", "locatePath"])("says nothing when %s fails", async (port) => {
  const ports = { ...systemPorts, [port]: () => Promise.reject(new Error("broken")) };
  const result = await judge("git reset --hard", checkoutWith("echo edit >> notes"), ports);
  expect(result).toMatchObject({ findings: [], crashes: [] });
});
