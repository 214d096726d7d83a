import { holdPromise } from "./harness.js";

const BACKUP = { "--backup": ["numbered", "simple"], "--suffix": [".bak"], "--update": ["none", "older", "all"] };
const COPY = {
  without: ["-t"],
  values: { ...BACKUP, "--sparse": ["auto"], "--no-preserve": ["mode"], "--mode": ["600"], "-g": ["0"], "-o": ["0"] },
};

/** The forms that cp, mv, ln and install share. */
const transfer = (g, source = g.file()) =>
  g.pick(
    `${source} ${g.fresh()}`,
    `${source} ${g.output()}`,
    `${source} ${g.folder()}`,
    `${g.files()} ${g.folder()}`,
    `-t ${g.folder()} ${source}`,
  );
const tree = (g) => g.pick(g.folder(), "src/.", "s*", "docs/../src");
const plain = (program, operands, draw?) => (g) => `${program} ${g.options(program, draw)} ${operands(g)}`;
const paths = (g) => g.paths();
const fresh = (g) => g.some(() => g.fresh(), 2);

holdPromise("copying and removing", {
  cp: { weight: 2, line: plain("cp", transfer, COPY) },
  "cp -r": { weight: 2, line: plain("cp", (g) => `${g.pick("-r", "-a")} ${transfer(g, tree(g))}`, COPY) },
  "cp -b": (g) => `cp ${g.pick("-b", "-S .old", "--backup=t")} ${g.pick("a.txt src", "?.txt docs/", "-rT src docs")}`,
  mv: { weight: 2, line: plain("mv", (g) => transfer(g, g.pick(g.file(), g.folder())), COPY) },
  ln: plain("ln", (g) => `${g.pick("-s", "-sf", "-f")} ${g.pick(transfer(g), "../outside/far.txt")}`, COPY),
  link: (g) => `link ${g.file()} ${g.fresh()}`,
  install: plain("install", (g) => g.pick(transfer(g), transfer(g), "-D a.txt x/y/z", "-d x/y docs"), COPY),
  rm: { weight: 2, line: plain("rm", (g) => `${g.maybe("-rf")} ${g.pick(g.paths(), "-- *", ".[a-z]*")}`) },
  unlink: { weight: 0.5, line: (g) => `unlink ${g.file()}` },
  rmdir: plain("rmdir", (g) => g.pick("empty", "hollow/inner", "-p hollow/inner/", "e*", "hollow/*")),
  shred: plain("shred", (g) => g.files(), { values: { "-n": ["1"], "-s": ["8"], "--remove": ["unlink"] } }),
});

const MODE = { values: { "--mode": ["700"] } };
const OWNER = { values: { "--reference": ["a.txt"] }, without: ["--from"] };
const TIMES = { values: { "-d": ["2001-01-01"], "-t": ["200101010000"], "--time": ["mtime"], "-r": ["a.txt"] } };
const TEMPLATES = ["", "x.XXXX", "src/XXXX.md", "-p docs", "-p docs y.XXX", "--tmpdir=../outside", "-t z.XXXX"];

holdPromise("making and marking", {
  mkdir: plain("mkdir", (g) => g.pick(fresh(g), "-p x/y/z", "-p src/{one,two}/in"), MODE),
  touch: plain("touch", (g) => g.pick(fresh(g), g.paths()), TIMES),
  mktemp: (g) => `${g.maybe("TMPDIR=docs")} mktemp ${g.options("mktemp", { most: 1 })} ${g.pick(...TEMPLATES)}`,
  mkfifo: { weight: 0.5, line: plain("mkfifo", fresh, MODE) },
  mknod: { weight: 0.5, line: plain("mknod", (g) => `${g.fresh()} p`, MODE) },
  chmod: plain("chmod", (g) => `${g.pick("700", "+x", "-r", "-w,o+x", "-R go=")} ${g.paths()}`, OWNER),
  chown: { weight: 0.5, line: plain("chown", (g) => `0:0 ${g.paths()}`, OWNER) },
  chgrp: { weight: 0.5, line: plain("chgrp", (g) => `0 ${g.paths()}`, OWNER) },
});

const light = (program, operands = paths, more = {}) => ({
  weight: 0.5,
  line: plain(program, operands, { most: 3 }),
  ...more,
});

holdPromise(
  "inspecting",
  {
    ls: plain("ls", paths, { most: 4 }),
    stat: light("stat"),
    du: plain("du", paths),
    df: light("df", () => "/sandbox"),
    file: plain("file", paths),
    tree: { weight: 2, line: plain("tree", (g) => g.folder()) },
    realpath: light("realpath"),
    readlink: light("readlink", () => "link.txt"),
    basename: light("basename", (g) => g.file()),
    dirname: light("dirname"),
    pathchk: light("pathchk"),
    namei: light("namei"),
    // It opens a file to flush it.
    sync: { weight: 0.5, line: (g) => `sync ${g.pick("", "-d")} ${g.file()}`, opens: /./ },
  },
  { succeed: 0.4 },
);

/** The same words, reached through a loop, a branch or a variable. */
const indirect = (g, use) =>
  g.pick(
    `for f in ${g.glob()}; do ${use('"$f"')}; done`,
    `for f in ${g.file()} ${g.glob()}; do ${use('"$f"')}; done`,
    `if [ -d ${g.pick("src", "absent")} ]; then f=a.txt; else f=../outside/far.txt; fi; ${use('"$f"')}`,
    `cd ${g.pick("src", "docs")} && ${use("*.txt")}`,
    `d=${g.pick("src", "docs")}; ${use('"$d"/a.*')}`,
  );

holdPromise("through loops and branches", {
  rm: (g) => indirect(g, (path) => `rm ${path}`),
  mv: (g) => indirect(g, (path) => `mv ${path} ${g.pick(`${path}.bak`, "~")}`),
  cp: (g) => indirect(g, (path) => `cp ${g.pick("", "$UNSET", "-b")} ${path} ${g.pick("~/new", "~/")}`),
  gzip: (g) => indirect(g, (path) => `gzip ${path} ${g.maybe(`&& gunzip -k ${path}.gz`)}`),
});

holdPromise(
  "access lists",
  {
    setfacl: plain("setfacl", (g) => `-m o::rwx ${g.paths()}`, { without: ["-m", "-x", "--set"], most: 1 }),
    getfacl: light("getfacl"),
  },
  { succeed: 0.4 },
);

const PATCH = "--- a/src/a.txt\n+++ b/src/a.txt\n@@ -1 +1 @@\n-alpha in src\n+patched\n";
const REMOVAL = "--- a/docs/a.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-alpha in docs\n";
const SIZE = { values: { "--size": ["0", "+3"], "--reference": ["a.txt"] } };
const PIECES = { values: { "--additional-suffix": [".part"], "--suffix-format": ["%d.txt"] }, without: ["--filter"] };
const patchOperands = (g) =>
  g.pick("-p1 <fix.diff", "-p1 -i fix.diff", "src/a.txt fix.diff", "b.txt <fix.diff", "-d src -p2 -i ../fix.diff");

holdPromise(
  "rewriting",
  {
    dd: (g) => `dd if=${g.file()} ${g.maybe(`of=${g.output()}`)} ${g.pick("", "bs=2 count=1", "conv=notrunc seek=1")}`,
    truncate: { weight: 0.5, line: plain("truncate", (g) => `-s 2 ${g.output()} ${g.glob()}`, SIZE) },
    fallocate: { weight: 0.5, line: (g) => `fallocate ${g.options("fallocate", { most: 1 })} -l 99 ${g.output()}` },
    split: plain("split", (g) => `${g.file()} ${g.pick("", g.fresh(), "docs/")}`, PIECES),
    csplit: plain("csplit", (g) => `${g.file()} ${g.pick("2", "/alpha/", "/absent/")}`, PIECES),
    patch: {
      weight: 3,
      line: plain("patch", patchOperands, { without: ["-p", "-d", "-i"], values: { "-z": [".old"] } }),
    },
    sponge: { weight: 0.5, line: (g) => `echo new | sponge ${g.options("sponge")} ${g.output()}` },
    unix2dos: (g) =>
      `unix2dos ${g.pick("", "-k", "-q -ascii", "-i", "--keepdate")} ${g.pick(g.files(), "-n a.txt new")}`,
  },
  { files: { "fix.diff": PATCH + REMOVAL }, understood: 0.85 },
);
