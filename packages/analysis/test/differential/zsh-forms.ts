// What the generator adds under zsh. These too touch only files of the program's own folder.
import { any, pick, text } from "./templates.js";

/** The common forms that zsh refuses, or that leave a gap there. */
export const BASH_ONLY = ["${!ref}", "${!l[@]}", "export -n", "shopt -s lastpipe", "-a l", "break 2>/dev/null", "continue 2>/dev/null"];

const subject = pick("a", "b", "c", "l", "l", "1", "@", "u", "p");
const subscript = pick("", "", "", "[1]", "[2]", "[-1]", "[n]", "[0]", "[1,2]", "[2,-1]", "[@]", "[*]", "[9]", "[$n,3]");
const flags = pick("", "", "", "(@)", "(U)", "(L)", "(f)", "(F)", "(s.:.)", "(@s: :)", "(j:,:)", "(u)", "(o)", "(@O)", "(q)", "=", "#", "^");
const modifier = pick(":h", ":t", ":r", ":e", ":u", ":l", ":a", ":t:r", ":s/x/y/", ":gs/ /_/");
const operator = any(
  [3, pick("")],
  [2, modifier],
  pick("#?", "%%.*", "/x/y", "//[a-y]/&", ":#x", ":#*z", ":-d e", ':-"d e"', ":+s", "-d", ":1", ":0:2", ":-$l", ":-''", ": -1"),
);
const single = text`\${${flags}${subject}${subscript}${operator}}`;

export const zshForms = {
  expansion: any(
    [6, single],
    [2, text`\${${flags}${single}${subscript}${operator}}`],
    [2, text`$${pick("a", "b", "l", "p", "1")}${any(modifier.filter((one) => !one.includes(" ")), subscript)}`],
    pick("$#l", "$#a", "$=b", "$+a", "${+u}", "${(P)ref}", "$m[k]", "${(k)m}", "${#m}", "$argv", "$ARGC", "$cdpath", "$CDPATH"),
    pick('${(f)"$(seq 2)"}', "${$(echo x y)[2]}", '${(@f)"$(<f)"}', "$((1 + 2 << 1 | 4))", "$((l[9] + 08))"),
  ),
  word: pick("{1..$n}", "{$n..3}x", "{x,y}$((n++))", "{,x}", "$a{x,y}", "{x,y}$l", "f*(N)", "no*(N)", "(f|g)", "*(.)", "f(:u)", "=cat", "{5..1..2}"),
  command: ({ name, file, piece, words, printing, reader }) =>
    any(
      [6, text`${pick("", "", "noglob ", "nocorrect ", "command ")}jq @T ${words}`],
      [2, text`p=${pick("d/e.f.g", "/r/", "a:b::c", "' x  y '", "$'1\\n\\n2'", ".h", "(x '' x)", "()")}`],
      [2, text`l${pick("=", "+=", "[2]=", "[-1]+=")}${piece}`],
      text`${name}${pick("=", "+=")}(${words})`,
      [2, text`print ${pick("", "-r ", "-l ", "-rn ", "-- ", "-r -- ", "-f %s. ")}x ${words} >${file}`],
      text`print -${pick("r", "rl", "n")}v ${name} x ${words}`,
      text`echo ${pick("-E", "-", "-n", "-e")} ${pick("'a\\tb'", "'\\0101\\101'", "'\\x41\\cz'", "'\\\\'")} ${words} >${file}`,
      [2, text`${printing} ${pick(">f >g", ">>f >d/f", ">{f,g}", ">f >/dev/null", ">!g", "&>f >g")}`],
      [2, text`${printing} ${pick(">f", ">/dev/null", "2>&1 >/dev/null", ">>g")} | ${reader}`],
      any(text`${reader} <f <${file}`, text`echo x | ${reader} <${file}`, text`>${file} <<<${piece}`),
      text`${printing} | read ${pick("", "-r ")}${pick("a", "a b", "-A l", "'a?x'")}`,
      text`${pick("set -A l x", "argv=(y); set -A l x")} ${words}`,
      text`${pick("typeset", "local", "typeset -g", "export", "typeset -u")} ${pick("c", "u")}${any(pick(""), text`=${piece}`)}`,
      pick("m=(k 1 j 2)", "m+=(j 3)", "unset 'm[k]'", "integer n=2+1", "cdpath=(/no /ne)", "CDPATH=/no", "l+=(z); shift l", "((u = 2))"),
      text`jq @T =(${printing})`,
    ),
  compound: ({ name, words, list, question }) =>
    any(
      text`repeat ${pick("0", "2", "1+1")}; do ${list}\ndone`,
      text`for ${name} p in ${words}; do ${list}\ndone`,
      text`for ${name} (${words}) { ${list}\n}`,
      text`{ ${list}\n} always { ${list}\n}`,
      text`() { ${list}\n} ${words}`,
      text`for p in 1 2; do ${question} && ${pick("break", "continue")}\n${list}\ndone`,
    ),
};
