// Large commands, each built to about a given number of characters.

function fill(size, piece) {
  const pieces = [];
  for (let length = 0; length < size; length += pieces.at(-1).length) {
    pieces.push(piece(String(pieces.length).padStart(6, "0")));
  }
  return pieces.join("");
}

export const SHAPES = {
  "one huge heredoc": (size) => `cat >notes <<END\n${fill(size, (n) => `line ${n} of some text in $HOME\n`)}END\n`,
  "many heredocs": (size) => fill(size, (n) => `cat >file${n} <<'END'\nsome text\nEND\n`),
  "many commands": (size) => fill(size, () => "git status -s\n"),
  "a long pipeline": (size) => `cat notes${fill(size, (n) => ` | grep ${n}`)}`,
  "a long && chain": (size) => `true${fill(size, () => " && git status")}`,
  "one huge word": (size) => `echo ${fill(size, () => `a"$HOME"'b'`)}`,
  "many variables": (size) => fill(size, (n) => `v${n}=$HOME/${n}\n`),
  "many branches": (size) => fill(size, (n) => `if [ -e f ]; then v${n}=1; else w=${n}; fi\n`),
  "many appends to one file": (size) => fill(size, (n) => `echo line ${n} >>notes\n`),
  "many findings": (size) => fill(size, (n) => `git push origin b${n} >/dev/null 2>&1\n`),
  "a long arithmetic sum": (size) => `echo $((1${fill(size, () => "+1")}))`,
  "$(( that is not arithmetic": (size) => fill(size, () => "echo $((date) )\n"),
};

/** Shapes on which the detectors work hardest. */
export const DENSE = {
  "many masked pushes": (size) => fill(size, () => "git push|tail\n"),
  "many deletes": (size) => fill(size, (n) => `rm -rf d${n}\n`),
  "many kills": (size) => fill(size, (n) => `pkill -f job${n}\n`),
  "many edits of pull requests": (size) => fill(size, (n) => `gh pr edit ${n} --body "a \`b\`"\n`),
};

export const SHORT = {
  "an eval that doubles": 'x="eval \\$x \\$x"; eval $x',
  "three nested loops": "for a in {1..20}; do for b in {1..20}; do for c in {1..20}; do : >f$a.$b.$c; done; done; done",
  "a recursive walk": 'w() { for f in "$1"/*; do if [ -d "$f" ]; then w "$f"; else cp "$f" "$f.b"; fi; done; }; w .',
  "nine times mv f{1..9999}": "mv f{1..9999} d;".repeat(9),
  "676 deletes from braces": "rm -rf {a..z}{a..z}/*; git checkout -- {1..999}",
  "10 kB in a heredoc": SHAPES["one huge heredoc"](9900),
  "10 kB of commands": SHAPES["many commands"](9900),
  "10 kB of deletes": DENSE["many deletes"](9900),
  "one rm of 1,800 folders": `rm -rf ${Array.from({ length: 1800 }, (_, n) => `d${n}`).join(" ")}`,
  "deletes after many a cd": fill(9900, (n) => `if a; then cd d${n}; fi; rm -rf *\n`),
  "moves in a chain of && and ||": `${fill(9900, (n) => `mkdir a && mv d${n} $(b) || `)}c`,
  "10 kB of nested loops": fill(9800, (n) => `while a; do for x in $(b); do rm -rf $x${n}; done; done\n`),
  "a pipeline of 4,950 stages": `a${"|a".repeat(4949)}`,
};

export const PAST_LIMITS = {
  "over 4 MiB": () => fill(5 << 20, () => "git status -s\n"),
  "10,000 nested substitutions": () => `${"echo $(".repeat(10_000)}date${")".repeat(10_000)}`,
  "10,000 nested ifs": () => `${"if a; then ".repeat(10_000)}date${"; fi".repeat(10_000)}`,
  recursion: () => "f() { f; f; f; }; f",
  "{1..999999999}": () => "echo {1..999999999}",
  "a value that doubles": () => `a=xx; ${"a=$a$a; ".repeat(100)}echo $a`,
  "a file that doubles": () => `echo x >a; ${"cat a a >b; cat b b >a; ".repeat(50)}`,
  "4 MiB of one-letter commands": () => "a;".repeat(2 << 20),
};
