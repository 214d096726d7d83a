import { holdPromise } from "./harness.js";

const files = (g) => g.files();
const file = (g) => g.file();
const two = (g) => `${g.file()} ${g.file()}`;
const plain =
  (program, operands = files, draw = undefined) =>
  (g) =>
    `${program} ${g.options(program, draw)} ${operands(g)}`;
const few = (line) => ({ weight: 0.5, line });
const one = (...options) => ({ values: Object.fromEntries(options.map((option) => [option, ["1"]])) });
const LIST = { values: { "--files0-from": ["list0"], "--total": ["never"], "--sort": ["numeric"], "-T": ["empty"] } };

holdPromise(
  "filters",
  {
    cat: plain("cat"),
    tee: (g) => `echo x | tee ${g.options("tee")} ${g.some(() => g.output(), 2)}`,
    seq: few(plain("seq", (g) => g.pick("3", "-1 1", "1 2 5"))),
    head: plain("head", (g) => `${g.maybe("-1")} ${g.files()}`, one("-n", "-c")),
    tail: plain("tail", files, { ...one("-n", "-c"), without: ["-f", "-F", "--follow"] }),
    wc: (g) => g.pick(plain("wc", files, LIST)(g), "wc --files0-from list0"),
    cut: plain("cut", (g) => `-f1 ${g.files()}`, { without: ["-b", "-c", "-f", "-F"], most: 1 }),
    tr: few((g) => `tr ${g.options("tr", { most: 1 })} a b < ${g.file()}`),
    tac: few(plain("tac")),
    rev: few(plain("rev", files, { most: 1 })),
    paste: few(plain("paste")),
    join: plain("join", (g) => `${g.pick("b.txt", "src/a.txt")} docs/a.txt`, one("-a", "-j", "-v", "-1", "-2")),
    comm: few(plain("comm", (g) => `${g.pick("b.txt", ".env")} docs/a.txt`)),
    sort: { weight: 2, line: plain("sort", (g) => `${g.maybe(`-o ${g.output()}`)} ${g.files()}`, LIST) },
    uniq: plain("uniq", (g) => g.pick(g.file(), `${g.file()} ${g.output()}`, "?.txt"), one("-f", "-s", "-w")),
    shuf: plain("shuf", file, { without: ["-r", "-i"], ...one("-n") }),
    tsort: few((g) => `tsort ${g.file()}`),
    nl: few(plain("nl", files, { most: 1 })),
    column: few(plain("column", files, { most: 1 })),
    fold: few(plain("fold", files, one("-w"))),
    fmt: few(plain("fmt")),
    pr: plain("pr", (g) => `${g.maybe("+1")} ${g.files()}`),
    expand: few(plain("expand", files, one("-t"))),
    unexpand: few(plain("unexpand", files, one("-t"))),
    less: few((g) => `less ${g.options("less", { most: 1 })} ${g.maybe("+G")} ${g.files()}`),
    more: few(plain("more", files, one("-n"))),
    batcat: few(plain("batcat", files, { most: 1 })),
    bc: few((g) => `bc ${g.options("bc")} sums.bc`),
  },
  { files: { list0: "a.txt\0src/main.c\0", "sums.bc": "1+1\nquit\n" } },
);

const sums = (program) => few((g) => g.pick(plain(program)(g), `${program} ${g.files()} | ${program} -c`));

holdPromise("encodings and comparisons", {
  od: plain("od"),
  hexdump: few(plain("hexdump", files, one("-n", "-s"))),
  xxd: (g) => `xxd ${g.options("xxd", one("-c", "-g", "-l"))} ${g.maybe("-cols 8")} ${g.file()} ${g.maybe(g.output())}`,
  strings: few(plain("strings", files, { most: 1 })),
  base64: few(plain("base64", file, one("-w"))),
  base32: few(plain("base32", file, one("-w"))),
  basenc: few((g) => `basenc --base16 ${g.maybe("-w 4")} ${g.file()}`),
  iconv: plain("iconv", files, { values: { "-f": ["utf-8"], "-t": ["utf-16"] } }),
  md5sum: sums("md5sum"),
  sha1sum: sums("sha1sum"),
  sha224sum: sums("sha224sum"),
  sha256sum: sums("sha256sum"),
  sha384sum: sums("sha384sum"),
  sha512sum: sums("sha512sum"),
  b2sum: sums("b2sum"),
  shasum: sums("shasum"),
  cksum: few(plain("cksum", files, { most: 1 })),
  sum: few(plain("sum")),
  diff: {
    weight: 2,
    line: plain("diff", (g) => g.pick(two(g), "src docs", "a.txt src", "-r . src", "a.txt notes.md")),
  },
  cmp: plain("cmp", (g) => g.pick(two(g), "a.txt src/../a.txt 1 1"), one("-i", "-n")),
  diff3: few(plain("diff3", (g) => `${two(g)} a.txt`, { most: 1 })),
});

// Each script holds something that looks like a command and is none, or one that is easy to miss.
const SED_COMMANDS = [
  ...["p", "1d", "$!N", "s/a/w x/", "s,a,b,gI", "y/aw/wa/", "/w x/p", "\\,a,p", "2q", "1,+1{p}", "0~2 ! p", "l 3"],
  ...["s/[/]/w x/", "s/[]/]/x/", "s/[[:alpha:]/]/x/", "s/a\\/w x/b/", "/[/]w x/p", "s/a/[/", ":top", "b", "="],
  ...["a w x", "i\\\nw x", "c one\\\nw x", "# w x", "w made", "W made too", "1{w in;side\n}", "s/a/b/w flagged"],
  ...["s/a/b/gpw ../outside/new", "r b.txt", "$R src/a.txt", "/a/I,/b/M w range", "s/a/[/w bracket]/"],
];
const sedScript = (g) => `'${g.some(() => g.pick(...SED_COMMANDS) + g.pick("\n", "\n", ";"))}'`;
const SED = { without: ["-e", "-f", "-i", "--sandbox"], values: { "-l": ["5"] } };

const AWK_STATEMENTS = [
  ...[
    "print",
    "print $1, $2",
    "print ($2 > 1)",
    "if ($2 > 1) print",
    "x = $2 / 2 / 1",
    "n[$2 > 1]++",
    "x++ ; y = x / 2",
  ],
  ...[
    'print "a > b | c"',
    'if (/>|"/) print',
    'if ($1) /"/',
    'gsub(/[\\/]"/, "#")',
    '# print > "x"\n',
    "print n[1 > 2]",
  ],
  ...['print > "made"', 'printf "%s;", $1 > "b.txt"', 'printf("%s", $1) >> "src/new"', 'print $1,\n $2 > "two"'],
  ...['print $1 \\\n > "joined"', 'x = 4 / 2; print > "half"; y = 4 / 2', 'print "#" > "../outside/new"', "getline"],
  ...['getline x < "b.txt"', 'while ((getline n[1] < ".env") > 0) x++', 'if (getline < "docs/a.txt" > 0) print'],
];
const awkProgram = (g) =>
  `'${g.pick("", "$2 > 1", '/a|"/', "NR < 3", "END")} { ${g.some(() => `${g.pick(...AWK_STATEMENTS)};`)} }'`;
const AWK = { without: ["-e", "-f", "-i", "-S", "-C", "-V", "-h", "-g"], values: { "-v": ["x=1"], "-F": [":"] } };

holdPromise(
  "programs with a language",
  {
    sed: {
      weight: 5,
      line: (g) => `sed ${g.options("sed", SED)} ${g.pick("", "-e", "-e p -e")} ${sedScript(g)} ${g.files()}`,
    },
    "sed -i": {
      weight: 2,
      line: (g) => `sed ${g.pick("-i", "-i.bak", "-ni", "--in-place=~", "-i'docs/*.old'", "-ie")} s/a/b/ ${g.files()}`,
    },
    gawk: { weight: 4, line: (g) => `gawk ${g.options("gawk", AWK)} ${awkProgram(g)} ${g.maybe("x=1")} ${g.files()}` },
    "gawk -i": few((g) => `gawk -i inplace 'NR > 1' ${g.files()}`),
    mawk: { weight: 3, line: (g) => `mawk ${g.maybe("-F:")} ${awkProgram(g)} ${g.files()}` },
    jq: {
      weight: 2,
      line: (g) =>
        `jq ${g.options("jq", { without: ["-f"], values: { "--slurpfile": ["data.json"], "--argjson": ["1"] } })} ` +
        g.pick(
          ". data.json",
          "-f query.jq data.json",
          "-R . ./*.txt",
          ". data.json --args a b",
          `'import "data" as $d {search: "./"}; $d' -n`,
        ),
    },
    yq: {
      weight: 2,
      line: (g) =>
        `yq ${g.pick("", "e", "eval-all")} ${g.options("yq", { most: 1 })} ` +
        g.pick(".a c.yml", "c.yml", "-i '.a = 2' c.yml", "-i c.yml", `'load("data.json")' c.yml`, ". c.yml data.json"),
    },
  },
  { files: { "query.jq": ".name\n", "c.yml": "a: 1\n" }, understood: 0.85 },
);
