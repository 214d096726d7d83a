// A grammar of valid bash. What it yields is for parsing: it may redirect to any file and loop for ever.

import type { Arbitrary } from "fast-check";
import { fc } from "./fast-check.js";
import { shellHeredoc } from "./heredocs.js";
import { anyOf, optional, repeated, template } from "./text.js";
import { literalPart } from "./words.js";

interface Grammar {
  readonly word: Arbitrary<string>;
  readonly redirect: Arbitrary<string>;
  /** Statements, with the separator after the last. */
  readonly list: Arbitrary<string>;
}

/** A word with any kind of quoting and expansion. Never run it. */
export function shellWord(depth = 2): Arbitrary<string> {
  return grammar(depth).word;
}

/** A redirect other than a heredoc. Never run it. */
export function shellRedirect(depth = 1): Arbitrary<string> {
  return grammar(depth).redirect;
}

/** A script that `bash -n -O extglob` accepts, with constructs nested up to `depth` levels. Never run it. */
export function shellProgram(depth = 2): Arbitrary<string> {
  return grammar(depth).list;
}

function grammar(depth: number): Grammar {
  const inner = depth > 0 ? grammar(depth - 1) : null;
  const plain = anyOf("a b -y 1 $a $1 $@ $# ${a} ${#a} ${!a} ${a[@]} ${a@Q} ~ ~/a *.c [ab] {a,b} {1..3} {} if done");
  const part = fc.oneof({ arbitrary: plain, weight: 4 }, literalPart(), inner === null ? plain : expansion(inner));
  const word = fc.oneof({ arbitrary: part, weight: 3 }, template`${part}${part}`);
  const redirect = fc.oneof(
    template`${anyOf("< > >> >| <> &> &>> <<< 2> 3< {fd}>")} ${word}`,
    anyOf("2>&1 >&2 <&0 >&- 3<&- {fd}>&- 4>&3- >/dev/null"),
  );
  const simple = simpleCommand(word, redirect);
  const command = inner === null ? simple : fc.oneof(simple, compoundCommand(inner));
  const pipeline = fc.oneof(
    { arbitrary: command, weight: 6 },
    template`${command} ${anyOf("| |& |\n")} ${simple}`,
    template`${fc.constantFrom("!", "! time", "! time -p")} ${command}`,
  );
  const chain = fc.oneof({ arbitrary: pipeline, weight: 5 }, template`${simple} ${anyOf("&& || &&\n")} ${pipeline}`);
  const heredoc = fc
    .tuple(shellHeredoc(), fc.constantFrom("", " | b", " >f", "; b", " # c"))
    .map(([{ opener, lines }, rest]) => `cat ${opener}${rest}\n${lines}`);
  const ended = template`${chain}${fc.constantFrom("; ", "; ", "\n", " & ", " # it's )\n", " \\\n; ")}`;
  return { word, redirect, list: repeated(fc.oneof({ arbitrary: ended, weight: 7 }, heredoc), 1, 2) };
}

function arithmetic(): Arbitrary<string> {
  return repeated(anyOf('1 a $a ${a:-1} (1+2) a[1] a++ $(b) "1" $((2)) a?1:2'), 1, 3, " << ");
}

function expansion({ word, list }: Grammar): Arbitrary<string> {
  const operator = anyOf(":- - := :+ :? # ## % %% / // /a/ ^^ , :1:");
  const quotable = fc.oneof(
    template`$( ${list})`,
    template`\${${anyOf("a a[1] a[$i] @ 1")}${operator}${word}}`,
    template`$((${arithmetic()}))`,
    template`$[${arithmetic()}]`,
    template`\`${list.map((text) => text.replace(/[\\`$]/g, "\\$&"))}\``,
  );
  return fc.oneof(
    { arbitrary: quotable, weight: 4 },
    { arbitrary: template`"a ${quotable}"`, weight: 2 },
    template`${anyOf("< >")}( ${list})`,
    template`${anyOf("@ ? * + !")}(a|${literalPart()}|$(b))`,
    template`{${word},b}`,
  );
}

function simpleCommand(word: Arbitrary<string>, redirect: Arbitrary<string>): Arbitrary<string> {
  const element = fc.oneof(word, template`[1]=${word}`);
  const assignment = fc.oneof(
    template`${anyOf("a= a+= a[1]= a[$i+1]+=")}${optional(word)}`,
    template`${anyOf("a= a+=")}(${repeated(element, 0, 2, " ")})`,
  );
  const rest = repeated(template` ${fc.oneof({ arbitrary: word, weight: 3 }, redirect)}`, 0, 2);
  return fc.oneof(
    { arbitrary: template`${anyOf('a b echo : "$c" ./d')}${rest}`, weight: 6 },
    template`${assignment}${optional(template` b${rest}`)}`,
    template`${anyOf("declare local export eval")} ${assignment}`,
    template`${redirect} a`,
  );
}

function compoundCommand({ word, redirect, list }: Grammar): Arbitrary<string> {
  const loopBody = fc.oneof(template`do ${list}done`, template`{ ${list}}`);
  const clause = template`${anyOf("a (a a|* *")}${optional(template`|${word}`)}) ${optional(list)}${anyOf(";; ;& ;;& ;;\n")} `;
  const test = fc.oneof(
    word,
    template`${anyOf("-f -n -z")} ${word}`,
    template`${word} ${anyOf("== != = < > -eq -nt")} ${word}`,
    template`${word} =~ ${fc.constantFrom("^a(b|c d)+$", "a|b", "[a-z]*", "'a'$b")}`,
  );
  const tests = fc.oneof(test, template`! ${test}`, template`( ${test} ) ${anyOf("&& || &&\n")} ${test}`);
  const compound = fc.oneof(
    template`( ${list})`,
    template`{ ${list}}`,
    template`if ${list}then ${list}${optional(fc.oneof(template`else ${list}`, template`elif b; then ${list}`))}fi`,
    template`${anyOf("while until")} ${list}do ${list}done`,
    template`${anyOf("for select")} a${optional(template` in ${repeated(word, 0, 2, " ")}`)}${anyOf("; \n")} ${loopBody}`,
    template`for ((${optional(arithmetic())}; a < 3; ${optional(arithmetic())}))${anyOf("; \n ")} ${loopBody}`,
    template`case ${word} in ${repeated(clause, 0, 2)}esac`,
    template`[[ ${tests} ]]`,
    template`((${arithmetic()}))`,
  );
  return fc.oneof(
    { arbitrary: compound, weight: 6 },
    template`${compound} ${redirect}`,
    template`${fc.constantFrom("f()", "f ()\n", "function f", "function f()", "coproc", "coproc c")} ${compound}`,
  );
}
