// Programs that are safe to run: they use builtins, a few file tools and the stubs, on files of their own folder.
// Each `@T` becomes a tag of its own, which ties a stub's record to the place in the program that ran it.
import { quote } from "@foreshell/lexer";
import { any, pick as pickAny, several, text } from "./templates.js";
import { BASH_ONLY, zshForms } from "./zsh-forms.js";

export function programsFor(shell: "bash" | "zsh") {
  const isZsh = shell === "zsh";
  const pick = (...choices) => pickAny(...choices.filter((choice) => !isZsh || !BASH_ONLY.includes(choice)));
  /** Under zsh, one time in three a form of its own. */
  const orOwn = (common, own) => (isZsh ? any([2, common], own) : common);

  const name = pick("a", "b", "c");
  const file = pick("f", "g", "./f", "d/f", "d/../g", '"$t"', "$OUT/f", '"$PWD/g"');
  const plain = pick(
    "x",
    "yz",
    "p.q/r.s",
    "7",
    "Ab-c",
    "k:l::m",
    "''",
    "' u  v '",
    "'it'\\''s'",
    '"w\\"\\\\"',
    "$'l\\n2'",
    "\\ ",
    "'%s'",
    "'\\n'",
    "é",
    "-z",
  );
  const pattern = pick("x", "?", "*", "*.", ".*", "[a-y]", "[!x]*", "'*'", "*/", "[[:digit:]]", ":", "$b", '"$c"', "");
  const number = pick("0", "1", "2", " -1", ...(isZsh ? ["$n", "1+n"] : ["n", "n+1"]));
  const atom = pick("1", "7", "n", "$n", "010", "0x1f", "2#11", "n++", "--n", "-3", "${#a}", "!n", "~n");
  const operation = (operand) =>
    any(
      atom,
      text`${operand} ${pick("+", "-", "*", "<", "==", "&&", "||", "&", "|", "^", ",", ">=")} ${operand}`,
      text`(${operand}) ${pick("/ 2", "% 3", "<< 2", "** 2")}`,
      text`(${operand} ? ${operand} : ${operand})`,
      text`(n ${pick("=", "+=", "*=")} ${operand})`,
    );
  const arithmetic = operation(operation(atom));

  const commonExpansion = any(
    [6, text`$${name}`],
    [2, pick("$1", "$2", isZsh ? "${#}" : "$#", "$@", "$*", "${@:2}", "${*: -1}", "$n", "$PWD", "$OUT", "${!ref}")],
    [
      2,
      pick(
        "${l[@]}",
        "${l[*]}",
        "${l[1]}",
        "${l[n]}",
        "${#l[@]}",
        "${l[@]:1:2}",
        "${!l[@]}",
        "$l",
        "${l[@]/x/y}",
        "${m[k]}",
      ),
    ],
    [
      2,
      text`\${${pick("a", "b", "u", "1", "OUT")}${pick(":-", "-", ":+", "+")}${pick("x y", '"p q"', "$b", "", "'s'")}}`,
    ],
    text`\${${pick("a", "u")}${pick(":=", "=")}${pick("x y", "$b")}}`,
    [2, text`\${${name}${pick("#", "##", "%", "%%")}${pattern}}`],
    text`\${${name}${pick("/", "//", "/#", "/%")}${pattern.filter((one) => !one.includes("/"))}${pick("", "/", "/z z", "/$b", "/<&>", "/\\&")}}`,
    text`\${${name}${isZsh ? pick(":u", ":l") : pick("^", "^^", ",,", "@U", "@Q")}}`,
    text`\${${name}:${number}${pick("", ":1", ":3")}}`,
    text`\${#${name}}`,
    [2, text`$((${arithmetic}))`],
    [2, text`$(${pick("cat ", "<")}${file})`],
  );
  const expansion = orOwn(commonExpansion, zshForms.expansion);
  const piece = any(
    [4, plain],
    [3, expansion],
    [5, text`"${expansion}"`],
    text`"${pick("s ", "-")}${expansion}${expansion}"`,
  );
  const simpleWord = any(
    [8, piece],
    [2, text`${piece}${piece}`],
    pick("{x,y}z", "{1..3}", "q{,$a}", "~", "~/x", "v=~:~", "{a..c}{0,1}"),
    ...(isZsh ? [zshForms.word] : []),
  );

  const heredocBody = several(
    any(pick("text", "it's", "\\$a \\\\ \\x", '\t ) "', "one two three", ""), text`v ${expansion}`),
    "\n",
    1,
    3,
  );
  const heredoc = (command) => text`{ ${command} <<${pick("E", "'E'", "-E")}\n${heredocBody}\nE\n}`;

  /** So that no program recurses. */
  const withoutCalls = (list: string) => list.replace(/\bfn /g, "jq @T ");

  function level(depth: number, inner) {
    const word = inner ? any([12, simpleWord], text`"$( ${inner.printing})"`, text`$( ${inner.printing})`) : simpleWord;
    const words = several(word, " ", 1, 3);
    const value = any([3, piece], inner ? text`$( ${inner.printing})` : piece);
    const probe = any([6, text`jq @T ${words}`], [3, text`jq @T ${file}`], text`${name}=${value} jq @T ${word}`);
    const reader = text`jq @T -s`;
    const printing = any(
      [4, text`echo ${pick("", "", "-n ", "-e ")}${words}`],
      [3, text`printf ${pick("'%s\\n'", "'%s-%s|'", "'[%5s]%%'", "%b", "'%.1s\\t\\101'", "-- '-%s'")} ${words}`],
      [2, text`cat ${file}`],
      [2, heredoc("cat")],
      pick("pwd", "seq 2", "basename p/q.r .r", "dirname p/q", "jq @T", "printf '%03d %x' 7 255"),
    );
    const question = any(
      [3, text`grep @T`],
      text`[ -n "$${name}" ]`,
      text`[[ $${name} == ${pick("x*", "$b")} ]]`,
      text`((${arithmetic}))`,
      pick("true", "false", "! grep @T"),
    );
    const commonLeaf = any(
      [14, probe],
      [6, text`${name}${pick("=", "=", "+=")}${value}`],
      [2, text`${pick("export", "declare", "declare -x", "export -n")} ${name}${any(pick(""), text`=${value}`)}`],
      pick(
        "unset a",
        "unset u",
        "unset 'l[1]'",
        "shift",
        "set --",
        "IFS=:",
        "IFS=' :'",
        "unset IFS",
        "set -a",
        "set -e",
        "set -o pipefail",
        "ref=b",
        "shopt -s lastpipe",
      ),
      [
        2,
        any(
          text`l${pick("=", "+=")}(${words})`,
          text`l[${pick(isZsh ? "2" : "0", "1", "4")}]=${value}`,
          text`m[k]=${value}`,
          text`set -- ${words}`,
        ),
      ],
      [2, text`read ${pick("", "-r ")}${pick("a", "a b", "a b c", "-a l")} ${any(text`<<<${piece}`, text`<${file}`)}`],
      any(
        text`printf -v ${name} %s. ${words}`,
        text`${isZsh ? "read -rA" : "mapfile -t"} l <${file}`,
        text`IFS=: read -r b c <<<${piece}`,
      ),
      [
        2,
        pick(
          "cd d",
          "cd d/..",
          "cd ../d",
          "cd - >/dev/null",
          'cd "$HOME"',
          "pushd d >/dev/null",
          "{ pushd d; jq @T; popd; } >/dev/null",
          "env -C d jq @T f",
        ),
      ],
      [6, text`${printing} ${pick(">", ">", ">>")}${file}`],
      [
        2,
        any(
          text`${pick("cp", "cp", "mv")} ${file} ${any([4, file], pick("d", "d/"))}`,
          text`rm -f f; echo ${word} >>f`,
          text`${printing} | tee ${pick("", "-a ")}${file} >/dev/null`,
        ),
      ],
      [
        4,
        any(
          text`${printing} | ${reader}`,
          text`${reader} <${file}`,
          text`${reader} <<<${piece}`,
          heredoc(reader),
          text`${reader} < <(${printing})`,
        ),
      ],
      any(text`mangle @T ${file}`, text`sed -i s/x/y/ ${file}`, text`sed -n 1p ${file} >/dev/null`),
      any(
        text`exec 3${pick(">", ">>")}${file}`,
        text`${printing} >&3`,
        text`exec 4<${file}; read -r -u 4 a; ${reader} <&4`,
      ),
      any(
        text`${pick("env", "timeout 9", "command", "nice -n 1", "env b=set", "env -u a")} jq @T ${words}`,
        text`${printing} | xargs ${pick("", "-n1 ", "-I% ")}jq @T %`,
      ),
      [2, text`${pick("fn", "fn", "a=pre fn")} ${words}${pick("", "", " >f", " <<<in")}`],
      text`${question} && ${pick("exit", "return 2>/dev/null", "break 2>/dev/null", "continue 2>/dev/null")}`,
    );
    const leaf = orOwn(commonLeaf, zshForms.command({ name, file, piece, words, printing, reader }));
    if (!inner) return { printing, list: several(leaf, "\n", 1, 3) };

    const { list } = inner;
    const quoted = list.map(quote);
    const compound = any(
      [
        3,
        text`if ${question}; then ${list}${any(pick(""), text`\nelse ${list}`, text`\nelif ${question}; then ${list}`)}\nfi`,
      ],
      [
        3,
        text`${any(question, leaf)} ${pick("&&", "||")} { ${list}\n}${any([2, pick("")], text` ${pick("&&", "||")} ${leaf}`)}`,
      ],
      [2, text`for ${name} in ${words}; do ${list}\ndone`],
      text`i${depth}=0; while [ $((i${depth}++)) -lt 2 ]; do ${list}\ndone`,
      text`for ((i${depth} = 0; i${depth} < 2; i${depth}++)); do ${list}\ndone`,
      text`while read -r ${name}; do ${list}\ndone <<<$'r1\\nr2'`,
      text`case ${piece} in ${pick("x", "?*", "''", "[0-9]|y*")}) ${list}\n${pick(";;", ";;", ";&", ";;&")} ${pick("*", "x*")}) ${list}\nesac`,
      [2, text`( ${list}\n)`],
      [
        2,
        text`{ ${list}\n${printing}\n} ${any(text`>${file}`, text`>>${file}`, text`| ${reader}`, text`<<<$'i1\\ni2'`)}`,
      ],
      text`${printing} | { ${list}\n}`,
      [3, text`fn() { local z${pick("", " a", " b=in")}\n${list.map(withoutCalls)}\n}`],
      [2, any(text`eval ${quoted}`, text`${shell} -c ${quoted} zero ${words}`)],
      [2, text`printf '%s\\n' ${quoted} >s${depth}; ${pick(shell, ".")} ./s${depth} ${pick("", "p1 p2")}`],
      text`trap ${list.map(withoutCalls).map(quote)} EXIT`,
      text`${name}=$( ${list}\n${printing}\n)`,
      text`{ ${list}\n} & wait`,
    );
    return {
      printing: any([4, printing], text`{ ${printing}; ${printing}; }`, text`${printing} | cat`),
      list: several(
        any([2, leaf], orOwn(compound, zshForms.compound({ name, words, list, question }))),
        "\n",
        1,
        depth === 2 ? 7 : 3,
      ),
    };
  }

  const PRELUDE = `a=x; b='y z'; c=; n=1; ref=a; unset u; l=(p 'q r'); declare -A m=([k]=v); set -- one 't w o'
t=$(mktemp); echo f0 >f; echo g0 >g; exec 3>/dev/null; fn() { jq @T "$@"; }
`;

  return level(2, level(1, level(0, undefined))).list.map((body) => {
    let tags = 0;
    return `${PRELUDE}${body}\njq @T "$a" "$b" f g`.replaceAll("@T", () => `t${++tags}`);
  });
}
