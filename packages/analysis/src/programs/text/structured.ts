// Programs that query JSON and YAML.
import type { Value } from "../../types.js";
import { onlyHole } from "../../values/parts.js";
import { computed, showValue, splits, textOf } from "../../values/value.js";
import { read, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";

/** `import "lib" as x;` and `include "lib";` read a module, or a file of data. */
const JQ_MODULE = /\b(import|include)\s*"/;
/** `load("a.yml")` and `load_str(…)` read a file, and so may the expression that `eval(…)` is given. */
const YQ_LOADS = /(?<![.\w])(load\w*|\w+load|eval)\s*\(/;
const YQ_COMMANDS = ["e", "eval", "ea", "eval-all"];
/** `a.yml`, but not the expression `.a.b`. */
const LOOKS_LIKE_A_FILE = /^(\.{0,2}\/|[\w~])[^\s|()=]*$|\.(ya?ml|json|toml|xml)$/;

function jqReads({ options, operands, words, call }: CommandLine): Action[] {
  const [program, ...rest] = operands;
  if (!program) return [];
  // What follows `--args` is no file.
  const textsFrom = options.options.find(({ name }) => name === "--args" || name === "--jsonargs")?.index;
  const files = rest.filter((word) => textsFrom === undefined || words.indexOf(word) < textsFrom);
  const named = [...options.all("--slurpfile"), ...options.all("--rawfile"), ...options.all("--argfile")];
  const fromFile = options.has("-f");
  const actions = [...(fromFile ? [program] : []), ...named, ...files].map((path) => read(path));
  // A word that splits may be the program and files too.
  if (splits(program) && onlyHole(program)) actions.push(read(program));
  const source = fromFile ? call.readFile(program) : program;
  const mayImport = onlyHole(source) !== undefined || JQ_MODULE.test(showValue(source));
  return mayImport ? [...actions, read(computed("jq", source))] : actions;
}

function jq(): Program {
  return {
    flags: `-n --null-input, -R --raw-input, -s --slurp, -c --compact-output, -r --raw-output, --raw-output0,
      -j --join-output, -a --ascii-output, -S --sort-keys, -C --color-output, -M --monochrome-output, --tab,
      --unbuffered, --stream, --stream-errors, --seq, -f --from-file, --args, --jsonargs, -e --exit-status, -V, -h,
      --build-configuration, -b --binary`,
    values: "--indent, -L --library-path",
    pairs: "--arg, --argjson, --slurpfile, --rawfile, --argfile",
    does: jqReads,
  };
}

/** yq takes its first operand for a file if there is such a file, and otherwise for the expression. */
function yqActs({ options, operands: all }: CommandLine): Action[] {
  const operands = YQ_COMMANDS.includes(textOf(all[0]) ?? "") ? all.slice(1) : all;
  const stated = options.last("--expression");
  const [first] = operands;
  const mayBeFile = (word: Value): boolean =>
    word.known ? LOOKS_LIKE_A_FILE.test(word.text) : operands.length === 1 && onlyHole(word) !== undefined;
  const onlyFiles = stated !== undefined || options.has("--from-file") || (first !== undefined && mayBeFile(first));
  const files = onlyFiles ? operands : operands.slice(1);
  const actions = files.map((file) => read(file));
  // The yq that is written in Python changes every file, and the one in Go only the first.
  if (options.has("-i")) actions.push(...files.map((file) => write(file)));
  const expression = stated ?? first;
  const mayLoad =
    options.has("--from-file") || (!onlyFiles && onlyHole(first) !== undefined) || onlyHole(stated) !== undefined;
  const loads = expression !== undefined && YQ_LOADS.test(showValue(expression));
  return mayLoad || loads ? [...actions, read(computed("yq"))] : actions;
}

export const STRUCTURED: Catalogue = {
  jq,
  yq: () => ({
    flags: `-C --colors, --csv-auto-parse, --debug-node-info, -e --exit-status, --header-preprocess, -h,
      -i --in-place --inplace, --lua-globals, --lua-unquoted, -M --no-colors, -N --no-doc, -0 --nul-output,
      -n --null-input, -P --prettyPrint, --properties-array-brackets, --security-disable-env-ops,
      --security-disable-file-ops, --security-enable-system-operator, --string-interpolation, --tsv-auto-parse,
      -r --unwrapScalar, -v --verbose, -V, --xml-keep-namespace, --xml-raw-token, --xml-skip-directives,
      --xml-skip-proc-inst, --xml-strict-mode, -c --yaml-compact-seq-indent, --yaml-fix-merge-anchor-to-spec,
      -j --tojson, -y --yaml-output, -Y --yaml-roundtrip`,
    values: `--csv-separator, --expression, -f --front-matter, -I --indent, -p --input-format, --lua-prefix,
      --lua-suffix, -o --output-format, --properties-separator, --shell-key-separator, -s --split-exp,
      --xml-attribute-prefix, --xml-content-name, --xml-directive-name, --xml-proc-inst-prefix`,
    reads: "--from-file, --split-exp-file",
    unknownWith: "-s, --split-exp-file, --security-enable-system-operator",
    shortEquals: true,
    does: yqActs,
  }),
};
