// A case for each row of the operator tables. Real bash gives the expected words, and the analysis must know them all.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { run, sketch } from "./support.js";

const words = (text: string) => text.split(" ");
const BINARY = words("|| && | ^ & == != < > <= >= << >> + - * / % **");
const sums = (expressions: string[]) => `show ${expressions.map((text) => `$((${text}))`).join(" ")}`;
const ASCII = Array.from({ length: 127 }, (_, at) => `\\x${(at + 1).toString(16).padStart(2, "0")}`).join("");
const ESCAPES = words(String.raw`\a \b \e \E \f \n \r \t \v \\ \101 \0101 \x41 \u41 \U41 \c \" \? \q`);

/** Each script calls `show`. Those with a file start in an empty folder. */
const TABLES: Record<string, string[]> = {
  "binary operators": BINARY.map((operator) =>
    sums(["6 @ 3", "3 @ 6", "5 @ 5", "0 @ 2", "-7 @ 2"].map((form) => form.replace("@", operator))),
  ),
  precedence: BINARY.map((first) =>
    sums(BINARY.flatMap((second) => [`7 ${first} 3 ${second} 2`, `0 ${first} 2 ${second} 1`])),
  ),
  assignments: words("= += -= *= /= %= <<= >>= &= ^= |=").map((operator) => `a=29; show $((a ${operator} 3)) $a`),
  "other arithmetic": [
    ...words("a++ a-- ++a --a +a -a !a !0 ~a 1++2 (a,2) a?1:2 0?1:2 0&&a++ 1||a++ 1&&a++").map(
      (text) => `a=5; show $((${text})) $a`,
    ),
    sums(words("010 0x1f 0XA 2#101 36#Z 64#Z 64#@ 64#_ 2**63 9223372036854775807+1")),
  ],
  choices: [
    ...words("- :- = := + :+").map(
      (operator) =>
        `unset u; e=; s=v; show ${[..."ues"].map((name) => `"\${${name}${operator}w}" "$${name}"`).join(" ")}`,
    ),
    'e=; s=v; show "${e?w}" "${s?w}" "${s:?w}"',
  ],
  "parameter operators": words(
    "#*b ##*b %b* %%b* /b/_ //b/_ /#a/_ /#b/_ /%C/_ /%b/_ /b/[&] :1 :1:2 :(-2) :1:-1 ^ ^^ ^^b , ,, ,,C ~ ~~ @U @u @L @Q",
  ).map((operator) => `a=abCabC; b=BaC; show "\${a${operator}}" "\${b${operator}}"`),
  prefixes: ['a=bc; bc=d; l=(x y z); show ${#a} ${!a} ${#l[@]} "${!l[@]}" "${l[*]}" "${l[@]:1}" "${l[-1]}"'],
  "character classes": words("alnum alpha blank cntrl digit graph lower print punct space upper word xdigit").map(
    (name) => `a=$'${ASCII}'; show "\${a//[[:${name}:]]}"`,
  ),
  patterns: words("? [ab] [!a] [^a] [a-b] []] \\* a*c").map((pattern) => `a='abc]*'; show "\${a/${pattern}/_}"`),
  "case terminators": words(";; ;& ;;&").map((end) => `r=; case a in a) r+=1${end} b) r+=2;; a) r+=3;; esac; show $r`),
  redirects: [
    ...words("> >| >> &> &>> >& 2> 2>>").map(
      (operator) => `echo old >f; { echo out; echo err >&2; } ${operator}f; show "$(<f)"`,
    ),
    'echo a >f; read -r x <f; exec 3<f; read -r y <&3; show "$x" "$y"',
    'show "$(cat <<E\n\ta\nE\n)" "$(cat <<-E\n\ta\n\tE\n)" "$(cat <<<a; echo b)"',
    'show "$({ echo a >&2; } 2>&1)" "$({ echo a >&3; } 3>&1-)" "$(echo a >&-)"',
    'show "$({ echo a >&2; } | cat)" "$({ echo a >&2; } |& cat)"',
  ],
  escapes: ESCAPES.map(
    (escape) => `show "$(echo -e '<${escape}>')" "$(printf %b '<${escape}>')" "$(printf '<${escape}>')"`,
  ),
  echo: words("-n -e -E -eE -Ee --").map((option) => `show "$(echo ${option} 'a\\tb'; echo c)"`),
  printf: words("%s %5s %-5s %.1s %b %c %q %d %i %u %o %x %X %05d %%%s").map(
    (format) => `show "$(printf '<${format}>' 171 28)"`,
  ),
  attributes: [
    ...words("-i -l -u -a -A").map((option) => `Bc=3; declare ${option} a; a=Bc+1; show "$a"`),
    "declare -r a=1; declare a=2; declare -n r=b; r=3; show $a $b",
    "declare -x a=1 b=2; declare +x b; declare -i n; declare +i n; n=1+1; show $n \"$(bash -c 'echo $a-$b')\"",
  ],
  braces: ["show {a,b}{1..3} {08..10} {5..1..2} {a..e..2} {-1..1} x{,y}"],
};

test.for(Object.keys(TABLES))("%s", (table, context) => {
  needs(context, "bash");
  const cwd = mkdtempSync(join(tmpdir(), "foreshell-operators-"));
  context.onTestFinished(() => rmSync(cwd, { recursive: true }));
  const scripts = TABLES[table];
  const show = String.raw`exec 9>&1 >/dev/null; show() { printf '%s\0' "$@" >&9; }`;
  const input = [show, ...scripts.map((script) => `( ${script}\n); printf 'END\\0' >&9`)].join("\n");
  const env = { PATH: process.env.PATH, LC_ALL: "C" };
  const printed = spawnSync("bash", ["--norc"], { input, cwd, env, encoding: "utf8" }).stdout.split("END\0");
  for (const [at, script] of scripts.entries()) {
    const { argv } = run(script).invocations.findLast(({ program }) => program === "show");
    expect.soft(argv.slice(1).map(sketch), script).toEqual(printed[at].split("\0").slice(0, -1));
  }
});
