import { CHECKOUT, SERVER } from "./fixture.js";
import { holdPromise } from "./harness.js";

// A branch that adds, changes and removes files, a remote, a worktree, a stash, and work that is not committed.
const HISTORY = `${CHECKOUT}
  git config --global core.editor true
  git checkout -qb topic
  echo more >> notes.md; echo added > src/added.c; git rm -q docs/guide.md
  git add -A; git commit -qm second
  git format-patch -1 --stdout > ../outside/second.patch
  git checkout -q main
  git tag v1
  git clone -q --no-hardlinks --bare . ../outside/remote.git
  git remote add origin ${SERVER}/app.git
  git worktree add -q --detach ../outside/tree
  echo stashed >> data.json; git stash -q
  echo edited >> a.txt; echo edited >> src/deep/é.txt; echo edited >> '[id].txt'
  echo loose > loose.txt; mkdir src/loose; echo loose > src/loose/b.txt
`;

const PATHSPECS = [
  ...["a.txt", "src", "src/", ".", "./docs/a.txt", "src/../a.txt", "'two words.txt'", "'[id].txt'", "docs src/main.c"],
  ...["'*.txt'", "*.c", "*.txt", "'src/*.txt'", "'s*/b.txt'", "src/*", ":/", "':!docs'", "':(glob)**/*.txt'"],
];
const FROM_BELOW = [".", "..", "../a.txt", "deep", "'*.txt'", ":/a.txt"];
const INTERACTIVE = ["--interactive", "--patch", "--edit"];
const SEQUENCE = ["--continue", "--abort", "--skip", "--quit"];

const options = (g, name, without = []) => g.options(`git ${name}`, { without: ["-h", ...without], most: 1 });
const plain = (name, words, without) => (g) => `git ${name} ${options(g, name, without)} ${g.pick(...words)}`;

/** A command with pathspecs, at the top of the checkout or in a folder of it. */
const withPaths = (name, words, without) => ({
  weight: 2,
  line(g) {
    const [start, paths] = g.pick(
      ["git", PATHSPECS],
      ["git", PATHSPECS],
      [g.pick("git -C src", "cd src; git"), FROM_BELOW],
    );
    return `${start} ${name} ${options(g, name, without)} ${g.pick(...words)} ${g.pick(...paths)}`;
  },
});

holdPromise(
  "git, as it compares the work tree with the index",
  {
    "git checkout paths": withPaths("checkout", ["--", "topic --", "HEAD", "--no-overlay topic --"], INTERACTIVE),
    "git restore": withPaths("restore", ["", "-s topic", "-SW", "--staged"], INTERACTIVE),
    "git rm": withPaths("rm", ["-rf", "-rf --cached"]),
    "git clean": withPaths("clean", ["-f", "-fd", "-fdx"]),
    "git add": withPaths("add", ["", "--"], INTERACTIVE),
    "git stash paths": (g) => `git stash push ${g.maybe("-u")} -- ${g.pick(...PATHSPECS)}`,
    "git stash": (g) => `git ${g.maybe("-C src")} stash ${g.pick("", "-u", "pop", "apply", "drop", "list", "show -p")}`,
    "git mv": plain("mv", ["a.txt new", "a.txt b.txt src/deep", "docs src", "docs new", "-f a.txt b.txt"]),
    "git checkout": plain("checkout", ["topic", "-b new", "-fb new", "-b new topic", "-f", "a.txt"], INTERACTIVE),
    "git switch": plain("switch", ["topic", "-c new", "-c new topic", "-f main"]),
    "git reset": plain("reset", ["", "topic", "--hard", "--hard topic", "-- a.txt"], INTERACTIVE),
    "git commit": plain("commit", ["-am x", "-F notes.md a.txt", "--amend -m x"], INTERACTIVE),
    "git merge": plain("merge", ["topic"], SEQUENCE),
    "git rebase": plain("rebase", ["--autostash topic"], SEQUENCE),
    "git cherry-pick": plain("cherry-pick", ["topic"], SEQUENCE),
    "git am": plain("am", ["../outside/second.patch"], SEQUENCE),
    "git status": plain("status", [""]),
    "git diff": plain("diff", ["", "-- a.txt", "--cached", "--no-index a.txt b.txt", "a.txt ../outside/far.txt"]),
    "git pull": plain("pull", ["../outside/remote.git topic", "origin main"]),
    "git worktree": (g) =>
      `git worktree ${g.pick("add new", "add -b x ../outside/new", "remove tree", "remove ../outside/tree", "move tree new", "list")}`,
    "git elsewhere": (g) =>
      `git --work-tree=${g.pick("../outside", "docs")} ${g.pick("checkout topic -- src", "checkout -f topic", "clean -f")}`,
  },
  {
    setup: HISTORY,
    http: true,
    // To learn whether a tracked file has changed, it may open any of them.
    opens: /\/project\/|\/remote\.git\/|\/outside\/tree\//,
  },
);

holdPromise(
  "git, as it reads only what it is told to",
  {
    // It opens the files that it patches.
    "git apply": { line: plain("apply", ["../outside/second.patch"]), opens: /\/project\// },
    "git format-patch": plain("format-patch", ["-1 topic", "-1 -o new/patches topic"]),
    "git archive": plain("archive", ["HEAD", "-o new.tar HEAD", "--remote ../outside/remote.git HEAD"], ["--remote"]),
    "git bundle": (g) => `git bundle create ${g.fresh()} --all`,
    "git log": plain("log", ["", "-p topic", "--output=new"]),
    "git blame": plain("blame", ["a.txt", "HEAD -- b.txt"]),
    "git grep": plain("grep", ["alpha", "alpha src", "-e alpha -- '*.txt'"]),
    "git branch": plain("branch", ["", "new", "-D topic"]),
    "git tag": plain("tag", ["", "v2", "-d v1"]),
    "git config": (g) =>
      `git config ${g.pick("", "--global", "-f new", "--local")} ${g.pick("a.b c", "user.name", "--add a.b c", "-l")}`,
    "git init": plain(
      "init",
      ["", "new", "../outside/new/deep", "--separate-git-dir ../outside/new new"],
      ["--separate-git-dir"],
    ),
    "git clone": plain("clone", ["../outside/remote.git", "../outside/remote.git new", "./ ../outside/new"]),
    "git push": plain("push", ["../outside/remote.git topic:new", "origin main"]),
    "git fetch": plain("fetch", ["../outside/remote.git", "origin"]),
    "git diff named": plain("diff", ["--no-index a.txt b.txt", "a.txt ../outside/far.txt"]),
    "git hash-object": (g) => `git hash-object ${g.maybe("-w")} ${g.files()}`,
    "git notes": (g) => `git notes add -F ${g.file()}`,
  },
  { setup: HISTORY, http: true, opens: /\/remote\.git\// },
);

// The mock server stands in for GitHub, so only `gh api` gets an answer that it can use.
holdPromise(
  "gh",
  {
    "gh api": (g) => {
      const given = g.pick(
        "",
        `-F body=@${g.pick("a.txt", "src/main.c")}`,
        `--input ${g.file()}`,
        "-f body=@a.txt",
        "--cache 1h",
      );
      return `gh api ${g.pick("", "-i", "--silent", "-X PATCH")} ${SERVER}/repos/o/r ${given}`;
    },
    "gh config": (g) =>
      `gh ${g.pick("config set editor vi", "config get editor", "config list", "alias set v 'pr view'")}`,
  },
  { http: true, env: { GH_TOKEN: "none", GH_TELEMETRY: "false", GH_NO_UPDATE_NOTIFIER: "1" } },
);
