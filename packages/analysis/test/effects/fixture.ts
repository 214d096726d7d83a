// The tree that every line starts with. All of TREE is watched, and a line starts in PROJECT.
export const SANDBOX = "/sandbox";
export const TREE = `${SANDBOX}/tree`;
export const PROJECT = `${TREE}/project`;
export const OUTSIDE = `${TREE}/outside`;

/** TMPDIR is not watched. */
export const ENVIRONMENT = { HOME: `${TREE}/home`, TMPDIR: `${SANDBOX}/scratch`, LC_ALL: "C.UTF-8", TERM: "dumb" };

/** Where the mock server of `http: true` listens, on the sandbox's own loopback. */
export const SERVER = "http://127.0.0.1:8080";

const TEXT = "beta 2\nalpha 1\nalpha 1\ngamma 3\n";

export const FILES: Record<string, string> = {
  "a.txt": TEXT,
  "b.txt": "alpha 1\ndelta 4\n",
  "notes.md": `# Notes\n${TEXT}`,
  "data.json": '{"name":"alpha","list":[1,2]}\n',
  ".env": "KEY=alpha\n",
  "two words.txt": TEXT,
  "-dash.txt": TEXT,
  "[id].txt": TEXT,
  "src/main.c": `// alpha\n${TEXT}`,
  "src/a.txt": "alpha in src\n",
  "src/.hidden": TEXT,
  "src/deep/é.txt": TEXT,
  "docs/guide.md": TEXT,
  "docs/a.txt": "alpha in docs\n",
  "../outside/far.txt": TEXT,
  "../home/own.txt": TEXT,
};

export const EMPTY_FOLDERS = ["empty", "hollow/inner"];

/** Symbolic links, and what they point to. */
export const LINKS = { "link.txt": "b.txt" };

/** A `setup` that makes the project a git checkout with everything committed. Add to it for edits and branches. */
export const CHECKOUT = `
  git config --global user.name Tester
  git config --global user.email tester@example.invalid
  git config --global core.checkStat minimal
  git config --global core.trustctime false
  git config --global maintenance.auto false
  git init -q -b main .
  git add -A
  git commit -qm first
`;
