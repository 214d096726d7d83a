// The grammar against real zsh.

import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { parse } from "../src/index.js";
import { outlineOf } from "./outline.js";
import { checkInvariants } from "./support.js";
import { ZSH, zsh, zshForms } from "./zsh-support.js";

function seeded(seed: number) {
  return <Item>(items: Item[]): Item => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return items[(seed >>> 8) % items.length];
  };
}

// C stands for a command, and W for a word.
// prettier-ignore
const COMMANDS = [
  "a W", "a W W >! W", "x=W a", "x=(W W)", "local x=W", "C; C", "C && C", "C || C", "C | C", "C\nC", "{ C }", "{C}",
  "(C)", "{ C } always { C }", "if C; then C; else C; fi", "if [[ -n W ]] { C } else { C }", "if ((1)) C",
  "if (C) { C } elif (C) { C }", "for i (W W) C", "for i in W; C", "for k v in W; do C; done", "for i (W) { C }",
  "foreach i (W) C; end", "for ((1; 2; 3)) C", "while ((1)) { C }", "until C; do C; done", "repeat 2 C", "repeat 2 { C }",
  "case W in (a|b) C;; c) C;| esac", "case W { a) C;; }", "() { C } W", "function { C }", "f() C", "f g() { C }",
  "function f { C }", "[[ W == W ]]", "{ C } >b", "C &! C",
];
// prettier-ignore
const WORDS = [
  "b", "*(N)", "*.(c|d)", "<1-5>", "$x:t", "$x[1]", "${(j:,:)x}", "${${x#b}:-c}", "'b c'", '"$x:h/b"', "{b,c}", "=b",
  "{1..$x}",
];

function programs(seed: number, count: number): string[] {
  const pick = seeded(seed);
  const expand = (depth: number): string =>
    (depth === 0 ? "a W" : pick(COMMANDS)).replace(/[CW]/g, (slot) =>
      slot === "W" ? pick(WORDS) : expand(pick([0, depth - 1])),
    );
  return Array.from({ length: count }, () => expand(3));
}

// Zsh prints every short form in its long form, which shows where it put each command.
test("generated programs have the tree of the form in which zsh prints them", (context) => {
  needs(context, "zsh");
  const sources = programs(1, 1500);
  const forms = zshForms(sources);
  expect(forms.filter((form) => form !== null).length).toBeGreaterThan(1000);
  const describe = (source) => (source === null || parse(source, ZSH).errors[0] ? "error" : outlineOf(source, ZSH));
  sources.forEach((source, index) => {
    expect(parse(source, ZSH).errors.length === 0, source).toBe(forms[index] !== null);
    expect(describe(source), source).toBe(describe(forms[index]));
    checkInvariants(source, ZSH);
  });
});

test("a program that is cut short is an error just when zsh says so", (context) => {
  needs(context, "zsh");
  const pick = seeded(2);
  const sources = programs(3, 1500).map((source) => source.slice(0, pick([...source].map((_, index) => index + 1))));
  const forms = zshForms(sources);
  expect(sources.filter((text, index) => (parse(text, ZSH).errors.length === 0) !== (forms[index] !== null))).toEqual(
    [],
  );
  for (const source of sources) checkInvariants(source, ZSH);
});

function argumentOf(source: string) {
  return parse(`: ${source}`, ZSH).script.statements[0].words[1];
}

test("a parameter without braces takes as much text as in zsh", (context) => {
  needs(context, "zsh");
  const pick = seeded(4);
  const letters = [..."abcefghlmqrstuwxAPQ:::/.2"];
  // There is no `:W` whose delimiter is left open, as in `$b:Web`: zsh 5.9 then reads past the end of the word.
  const suffixes = [
    ...["refs/heads/x", "latest", "feature/a", "src/a.c", "server", "Fix", "F:2:hx", "W:/:ux", "main", "8080"],
    ...Array.from({ length: 200 }, () => Array.from({ length: 5 }, () => pick(letters)).join("")),
  ];
  // Braces around what the parser took for the parameter must change nothing.
  const pairs = suffixes.flatMap((suffix) => {
    const source = `"$b:${suffix}"`;
    const [parameter] = argumentOf(source).parts[0].parts;
    const end = parameter.end - ": ".length;
    return [
      source,
      parameter.operator === "invalid" ? "${b:?}${b b}" : `"\${${source.slice(2, end)}}${source.slice(end)}`,
    ];
  });
  const script = `b=dir/main.c; while read -r word; do (eval "print -r -- $word") 2>/dev/null || print error; done`;
  const printed = zsh(script, `${pairs.join("\n")}\n`).split("\n");
  expect(printed.length).toBe(pairs.length + 1);
  expect(suffixes.filter((_, index) => printed[2 * index] !== printed[2 * index + 1])).toEqual([]);
});

test("$'…' is decoded as in zsh", (context) => {
  needs(context, "zsh");
  const escapes = String.raw`\n \e \q \cA \C-a \Ca \C-? \x41 \x \101 \0b \u00e9 \U0001F600 \xc3\xa9 \' \\ \"`.split(
    " ",
  );
  const words = escapes.map((escape) => `$'${escape}'`);
  const printed = zsh(`print -rn -- ${words.join(" ")}`);
  expect(words.map((word) => argumentOf(word).parts[0].text).join(" ")).toBe(printed);
});
