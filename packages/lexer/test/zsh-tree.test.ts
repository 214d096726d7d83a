import { expect, test } from "vitest";
import { parse, quote, tokenize, walk } from "../src/index.js";
import { argumentOutline, outlineOf } from "./outline.js";
import { checkInvariants } from "./support.js";
import { ZSH } from "./zsh-support.js";

test.each([
  ["for a (b c) d && e; f", "for:a(b c chain:&&([d] [e])); [f]"],
  ["for a in b; { c }", "for:a(b [c])"],
  ["foreach a (b) c; d; end", "for:a(b [c] [d])"],
  ["for k v in a b; do c; done", "tuple-for:k:v(a b [c])"],
  ["for ((a;b;c)) d", "arithmetic-for(a b c [d])"],
  ["while ((a)) { b }", "while(arithmetic-command(a) [b])"],
  ["while a; b", "while([a] [b])"],
  ["if [[ a ]] { b } else { c }", "if(if-clause(conditional(test(a)) [b]) [c])"],
  ["if (a) b; c", "if(if-clause(subshell([a]) [b])); [c]"],
  ["repeat 3 a | b", "repeat(3 pipeline:|([a] [b]))"],
  ["{a b} always {c}", "always([a b] [c])"],
  ["() { a } b >c d", "anonymous-function([a] b redirect:>(c) d)"],
  ["function { a } b", "anonymous-function([a] b)"],
  ["f() a >b", "function:f(group([a redirect:>(b)]))"],
  ["f g() { a }", "function-list(f g group([a]))"],
  ["<a while b; do c; done", "while(redirect:<(a) [b] [c])"],
  ["case a { (b | c) d ;| (e|f)) g }", "case(a case-clause:;;&(b c [d]) case-clause(glob-group(e|f) [g]))"],
  ["a &! b &| c &", "disowned([a]); disowned([b]); background([c])"],
  ["a >! b >>| c >>& d", "[a redirect:>|(b) redirect:>>(c) redirect:&>>(d)]"],
  ["a 12>b {c}>d", "[a 12 redirect:>(b) redirect:c:>(d)]"],
  ["coproc a | b", "coproc(group(pipeline:|([a] [b])))"],
  ["nocorrect a=1 b", "[assignment:a(1) b]"],
  ["integer a=1", "[integer assignment:a(1)]"],
  ["a=(*(N) [2]=b)", "[assignment:a(array(*+glob-qualifiers(N) keyed-element(2 b)))]"],
  ["a=b(c):=d", "[assignment:a(b(c):+command-path(d))]"],
  ["[[ a == (b|c)* ]]", "conditional(test:==(a glob-group(b|c)+*))"],
  ["((a ${b:-'c'}) )", "subshell(subshell([a parameter:b::-(single-quoted<c>)]))"],
  ["a <<B\nc${\nB", "[a redirect:<<(B heredoc:B(c zsh-parameter:invalid))]"],
  ["a &&", "[a]"],
  ["a <<B\n$c:t\nB", "[a redirect:<<(B heredoc:B(zsh-parameter:c(modifier:t) \n))]"],
])("the command %j", (source, expected) => {
  expect(outlineOf(source, ZSH)).toBe(expected);
  checkInvariants(source, ZSH);
});

test.each([
  ["${a:-b}", "parameter:a::-(b)"],
  ["$a[1][2]", "parameter:a(1)+[2]"],
  ["$#a", "parameter:a:#"],
  ["$10", "parameter:10"],
  ["$+a", "zsh-parameter:+:a"],
  ["${=a}", "zsh-parameter:=:a"],
  ["${a[1][2]}", "zsh-parameter:a(1 2)"],
  ["${(@s:,:)a}", "zsh-parameter:@:s·,:a"],
  ["${(l:$(a):)b}", "zsh-parameter:l·$(a):b(substitution:$(([a]))"],
  ['${(f)"$(a)"}', "zsh-parameter:f(double-quoted(substitution:$(([a])))"],
  ["${${a#b}:t2}", "zsh-parameter(parameter:a:#(b) modifier:t:2)"],
  ["${a:#(b|c)}", "zsh-parameter:a::#(glob-group(b|c))"],
  ["${a//#b/c}", "zsh-parameter:a://(#b c)"],
  ["${a:1:2:u}", "zsh-parameter:a::(1 2 modifier:u)"],
  ["\"${a#'*'}\"", "double-quoted(parameter:a:#(single-quoted<*>))"],
  ["$ref:lib/a.c", "zsh-parameter:ref(modifier:l)+ib/a.c"],
  ["$a:gs/b/c/d", "zsh-parameter:a(modifier:s:g(b c))+d"],
  ["$a:main", "parameter:a+:main"],
  ["${a}:t", "parameter:a+:t"],
  ["$a:src/b.c", "zsh-parameter:a:invalid(modifier:s(c/b.c))"],
  ["${a,,}", "parameter:a:invalid(,,)"],
  ["${a:b$(c)}", "parameter:a:invalid(:b+substitution:$(([c]))"],
  ["*.(a|b)", "*.+glob-group(a|b)"],
  ["(a)b(.m+3)", "glob-group(a)+b+glob-qualifiers(.m+3)"],
  ["*(e:a:)", "*+glob-qualifiers:runsCode(e:a:)"],
  ["*(+a)", "*+glob-qualifiers:runsCode(+a)"],
  ["*(:e)", "*+glob-qualifiers(:e)"],
  ["{a(N),b}", "brace-list(a+glob-qualifiers(N) b)"],
  ["a<1->", "a+numeric-range:1"],
  ["==", "command-path(=)"],
  ["=", "="],
  ["=(a)", "file-substitution([a])"],
  ["{1..$n}", "brace-range(1 parameter:n)"],
  ["{1..3}", "brace-sequence:1:3"],
  ["{a..e..2}", "{a..e..2}"],
  ["a=~", "a=~"],
  ['$"a"', "$+double-quoted(a)"],
])("the argument %j", (source, expected) => {
  expect(argumentOutline(source, ZSH)).toBe(expected);
  checkInvariants(`: ${source}`, ZSH);
});

test.each([
  ["a\nfi", "unexpected-token"],
  ["a\nnocorrect;", "unexpected-token"],
  ["a\nb <<C\n`\nC", "unclosed-quote"],
  ["a\nb }", "unexpected-token"],
  ["a\nb 'c", "unclosed-quote"],
  ["a\nif b; then c", "unclosed-construct"],
  ["a\n[[ b c ]]", "bad-test-operator"],
  ["a\nb=1 time c", "unexpected-token"],
])("nothing runs before the error in %j", (source, code) => {
  expect(parse(source, ZSH)).toMatchObject({ script: { statements: [] }, errors: [{ code }] });
});

test("a fault in backticks is met only when they run", () => {
  expect(outlineOf("a; b `c\nfi`", ZSH)).toBe("[a]; [b substitution:`:broken]");
});

test("tokens", () => {
  const tokens = tokenize("repeat 2 {a *(N)>!b}&! # c", ZSH).filter(({ kind }) => kind !== "space");
  expect(tokens.map(({ kind, text }) => `${kind} ${text}`).join(", ")).toBe(
    "keyword repeat, word 2, keyword {, word a, word *(N), redirect >!, word b, keyword }, operator &!, comment # c",
  );
});

test("a keyword of zsh is quoted", () => {
  expect(quote("repeat")).toBe("'repeat'");
});

test.each([
  ["", '"$(', ')"'],
  ["", "a =(", ")"],
  ["", "a=($(", "))"],
  ["", "${", "}"],
  ["", '"${x#', '}"'],
  ["", "$x[", "]"],
  ["", "$((", "))"],
  ["", "( ", " )"],
  ["", "{ ", " }"],
  ["", "f() ", ""],
  ["", "function f; ", ""],
  ["", "repeat 1 ", ""],
  ["", "if ((1)) ", ""],
  ["b ", "{c,", "}"],
  ["b ", "(", ")"],
])("nesting %j %j", (before, open, close) => {
  const nested = (depth) => `${before}${open.repeat(depth)}a${close.repeat(depth)}`;
  expect(parse(nested(100), ZSH)).toMatchObject({ errors: [], warnings: [] });
  const { errors } = parse(nested(5000), ZSH);
  expect(errors).toMatchObject([{ code: "nesting-limit", message: expect.stringContaining("256") }]);
});

test("text that each level reads again counts towards the limit on size", () => {
  const source = `${"$a[".repeat(200)}${"b".repeat(200_000)}${"]".repeat(200)}`;
  expect(parse(source, ZSH).errors).toMatchObject([{ code: "size-limit" }]);
});

// Each level is read twice, so these would never end if the readings multiplied.
test.each([
  ["$((", ") )"],
  ["(( $(", ") ) )"],
  ["(( <(", ") ) )"],
  ["\"${a#'b'", '}"'],
])("60 levels of %j parse", (open, close) => {
  expect(parse(`${open.repeat(60)}a${close.repeat(60)}`, ZSH).errors).toEqual([]);
});

test.each([
  ["", "a;", "", "simple"],
  ["", "a|", "a", "simple"],
  ["$a", ":t", "", "modifier"],
  ["${a", "[1]", "}", "word"],
  ["a ", "(b|c)", "", "glob-group"],
  ["a ", "$b", "", "parameter"],
])("a flat run of %j %j uses no stack", (before, item, after, kind) => {
  const { script, errors } = parse(before + item.repeat(30_000) + after, ZSH);
  let count = 0;
  walk(script, (node) => void (node.kind === kind && count++));
  expect(errors).toEqual([]);
  expect(count).toBeGreaterThanOrEqual(30_000);
});
