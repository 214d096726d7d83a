import { holdPromise } from "./harness.js";

const counts = (...options) => Object.fromEntries(options.map((option) => [option, ["1"]]));
const GREP = { values: { ...counts("-m", "-A", "-B", "-C"), "-d": ["recurse", "skip"], "-D": ["skip"] } };
const RG = {
  values: { ...counts("-m", "-A", "-B", "-C", "-j", "-d", "-M"), "-t": ["c"], "-T": ["c"], "-g": ["'*.txt'"] },
};
const searches = (program, draw?) => (g) =>
  `${program} ${g.options(program, draw)} ${g.pick("alpha", "-e alpha")} ${g.pick(g.files(), g.paths())}`;

holdPromise("searching text", {
  grep: { weight: 3, line: searches("grep", GREP) },
  "grep -r": (g) => `grep ${g.pick("-r", "-Rn", "-d recurse")} ${g.maybe("-2")} alpha ${g.maybe(g.paths())}`,
  egrep: { weight: 0.5, line: searches("egrep", GREP) },
  fgrep: { weight: 0.5, line: searches("fgrep", GREP) },
  zgrep: { weight: 0.5, line: (g) => `zgrep ${g.maybe("-n")} alpha ${g.files()}` },
  rg: { weight: 4, line: searches("rg", RG) },
  "rg alone": (g) => g.pick("rg alpha", "rg -uu alpha < /dev/null", "echo alpha | rg alpha", "rg --files src"),
  ag: (g) => `ag ${g.options("ag", { most: 1 })} ${g.pick("", "-C 2", "-A1")} alpha ${g.paths()}`,
  ack: (g) => `ack ${g.options("ack", { most: 1 })} ${g.pick("", "-C 2", "-A1")} alpha ${g.paths()}`,
});

const TESTS = [
  ...[
    "-name '*.txt'",
    "-name a.txt",
    "-iname 'A.*'",
    "-name '.*'",
    "-name src",
    "-name '[ab].txt'",
    "-type f",
    "-empty",
  ],
  ...["! -name '*.md'", "-path '*/deep/*'", "-name '*.c' -o -name '*.md'", "\\( -name '*.c' -o -name 'a*' \\)"],
  ...["-name deep -prune -o -type f", "-name '*.c' , -type f", "-not \\( -name a.txt \\)", "-newer a.txt -o -true"],
];
const ACTIONS = [
  ...["-delete", "-exec rm -rf {} +", "-exec cat {} \\;", "-exec cp {} {}.bak \\;", "-execdir rm -f {} \\;", "-print"],
  ...["-fprint list", "-fprintf ../outside/list %p", "-fls list", "-exec sed -i s/a/b/ {} +", "-execdir touch new \\;"],
];
const roots = (g) => g.pick("", ".", g.folder(), g.paths());
const depth = (g) => g.pick("", "", "-maxdepth 1", "-mindepth 1", "-maxdepth 0", "-depth");
const tests = (g) => g.maybe(g.some(() => g.pick(...TESTS), 2));
const FD = { without: ["-x", "-X", "-h", "-V", "-l"], values: { "-t": ["f"], "-e": ["txt"], "-C": ["src"] }, most: 1 };
const FD_COMMANDS = [
  "",
  "-x rm -f",
  "-X rm -rf",
  "-x cp {} {}.bak",
  "-Hx cat",
  "-x mv {} {.}.old \\; -tf",
  "--exec=cat",
];

holdPromise("searching for files", {
  find: { weight: 6, line: (g) => `find ${g.maybe("-P")} ${roots(g)} ${depth(g)} ${tests(g)} ${g.pick(...ACTIONS)}` },
  "find listing": {
    weight: 2,
    line: (g) =>
      `find ${roots(g)} ${depth(g)} ${tests(g)} | ${g.pick('while read -r f; do rm -f "$f"; done', "xargs -I@ rm -f @")}`,
  },
  fd: {
    weight: 3,
    line: (g) => `fd ${g.options("fd", FD)} ${g.pick("txt", `. ${g.folder()}`)} ${g.pick(...FD_COMMANDS)}`,
  },
});
