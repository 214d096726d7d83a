import fc from "fast-check";
import { expect, test } from "vitest";
import { literalWord, mutated, shellHeredoc, shellProgram, shellText } from "../../testing/src/arbitraries/index.js";
import { needs } from "../../../test/support/programs.js";
import { parse, quote } from "../src/index.js";
import { bash, bashAccepts } from "./support.js";

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });
const disagreeing = (sources) =>
  sources.filter((source) => bashAccepts(source) !== (parse(source).errors.length === 0));

/** What bash prints for each command, which must print without a NUL. */
function outputs(commands: string[]) {
  return bash([], commands.map((command) => `${command}\nprintf '\\0'\n`).join(""))
    .stdout.split("\0")
    .slice(0, -1);
}

/** The fields of parts whose only parameters are unset ones with a default. */
function fields(parts): string[] {
  return parts.reduce(
    (heads, part) => {
      let tails;
      if (part.kind === "brace-list") tails = part.alternatives.flatMap((word) => fields(word.parts));
      else if (part.kind === "tilde") tails = [part.name === "" ? "/home/me" : `~${part.name}`];
      else tails = "text" in part ? [part.text] : fields((part.operand ?? part).parts);
      return heads.flatMap((head) => tails.map((tail) => head + tail));
    },
    [""],
  );
}

function expectSameWords(words: string[]) {
  const commands = words.map((word) => `printf '<%s>' ${word}`);
  const ours = commands.map((command) => {
    const all = fields(parse(command).script.statements[0].words[2].parts);
    return all.map((field) => `<${field}>`).join("");
  });
  const theirs = outputs(commands);
  expect(words.map((word, index) => [word, ours[index]])).toEqual(words.map((word, index) => [word, theirs[index]]));
}

test("acceptance agrees with bash -n on programs and their mutations", (context) => {
  needs(context, "bash");
  expect(disagreeing([...sample(shellProgram(), 150), ...sample(mutated(shellProgram(1)), 600)])).toEqual([]);
});

// prettier-ignore
const corners = [
  "[[ ]]\n)", "[[ ]] '", "[[ a || ]]", "[[ ( a && ]] )", "$([[ ]])", "[[ -f ]]", "[[ 1<2 ]]", "[[ a\n]]",
  "[[ a == b\n]]", "[[ a =~ ]]", "[[ a =~ && b ]]", "[[ !(a) ]]",
  "for(() ", "for(()", "for(()\n", "for(() '", "$(for(() )", "for ((a;(b;c))) do :; done", "for a { b; }",
  "for(($[;;)){ a; }", "for((;$[;)){ a; }", "for(($[a;b];;)){ a; }", "for(($[;];)){ a; }", "for(($[1];$[2];)){ a; }",
  "for(($[;${;)){ a; }", "for(($[';';;)){ a; }", "for(($[$(a;b)];;)){ a; }", "for((${;;)){ a; }", "for((;;${)){ a; }",
  "for a\n{ b; }", "for do do :; done", "for a in do; do :; done",
  "$(time { a; })", "$(time (a))", "$(time)", "$(\ntime { a; })", "a | time { b; }", "a | ! b", "! &", "{ ! }",
  "time -p\\\n(())",
  ">f a=(1)", "a=1 >f b=(1)", "local >f a=(1)", "command local a=(1)", "a=(b=(1))", "a=([a)]=1)", "a=b() { a; }",
  "case a in (esac) ;; esac", "case esac in esac", "case a in a||b) ;; esac", "{ (a) }", "{ (a) >f }", "{ coproc a }",
  "coproc a b=(1)", "coproc a b[ ", "coproc a b c=(1)", "declare <(a) b=(1)",
  "$(( ${ ))", "$[$(]", "@($()", "@(${)", "${a:-<(}", "${a[}", "$?(a)", "$$(a)", "a > 2>f", "a >&2>f", "a >&-#'",
  "$(a <<E\nE)", "(a <<E\nE)", "$(a <<E)\n)\nE", "a <<E\n$(\nE", "a\\", "if a; then b; fi\r\n",
];

test("acceptance agrees with bash -n in the corners of its grammar", (context) => {
  needs(context, "bash");
  expect(disagreeing(corners)).toEqual([]);
});

test("a newline straight after ((a) parses, as it does in a script file", (context) => {
  needs(context, "bash");
  expect(bash(["-n"], "((a)\n)").status).toBe(0);
  expect(parse("((a)\n)").errors).toEqual([]);
});

test("quote round-trips", (context) => {
  needs(context, "bash");
  const texts = sample(shellText(), 1000);
  expect(outputs(texts.map((text) => `printf '<%s>' ${quote(text)}`))).toEqual(texts.map((text) => `<${text}>`));
});

test("words decode as in bash", (context) => {
  needs(context, "bash");
  expectSameWords(sample(literalWord(), 1000));
});

test("defaults in double quotes decode as in bash", (context) => {
  needs(context, "bash");
  const piece = fc.constantFrom(
    "a",
    " ",
    "~",
    "'a'",
    "'}'",
    `'"a"'`,
    '"a"',
    `"'"`,
    '"\\a"',
    '"\\}"',
    '"\\""',
    "\\a",
    "\\}",
    "\\'",
    '\\"',
    "\\\\",
    "$'\\t'",
    "<(a)",
  );
  expectSameWords(sample(fc.array(piece, { maxLength: 3 }), 500).map((pieces) => `"\${x:-${pieces.join("")}}"`));
});

test("braces expand as in bash", (context) => {
  needs(context, "bash");
  const piece = fc.constantFrom("{", "{", "}", "}", ",", ",", "a", "\\,", "'}'");
  expectSameWords(sample(fc.array(piece, { maxLength: 12, size: "max" }), 2000).map((pieces) => `${pieces.join("")}.`));
});

test("tildes expand as in bash", (context) => {
  needs(context, "bash");
  expectSameWords(
    "~ ~/a ~:a a~ \\~ ~'' ~\\/ ''~ a=~ a=b:~/c a=b=~ a+=~ -a=~ a:~ {~,a}/b {~,a}b a{~,b} ${x:-~/a}".split(" "),
  );
});

test("heredoc bodies decode as in bash", (context) => {
  needs(context, "bash");
  const commands = sample(shellHeredoc(), 300).map(({ opener, lines }) => `cat ${opener}\n${lines}`);
  const ours = commands.map((command) => fields(parse(command).script.statements[0].redirects[0].heredoc.parts)[0]);
  expect(ours).toEqual(outputs(commands));
});
