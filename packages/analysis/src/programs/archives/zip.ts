// Info-ZIP's zip and unzip.
import type { Value } from "../../types.js";
import { baseName } from "../../values/path.js";
import { computed, concat, dropPrefix, known, knownPrefix, splits, textOf } from "../../values/value.js";
import { attributes, read, remove, UNKNOWN, write, type Action } from "../actions.js";
import { mayHoldOptions } from "../command-line.js";
import type { Catalogue, CommandLine, Delivery } from "../description.js";
import { followedBy, HERE } from "../files/common.js";

/** One short option of zip: one of two letters, one with its value, or a single letter. */
const SHORT_OPTION = /d[bcdgsuv]|DF|F[FIS]|f[dz]|h2|l[lfai]|mm|MM|nw|RE|s[pvbcdfouU]|tt|TT|UN|ws|[bnOPstZxi].*|./gs;
const TWO_LETTERS = /^(?![bnOPtZxi][^tw]|s\d|[xi])..$/;
/** The words after it, up to the next option, are patterns. One that starts with "@" is a file of them. */
const STARTS_LIST = /^(-[xi]|--(ex|in)clude)$/;
const WILDCARD = /[*?[]/;

function separated(word: Value): Value[] {
  const text = textOf(word) ?? "";
  if (!text.startsWith("-") || text.startsWith("--") || text === "-") return [word];
  const options = text.slice(1).match(SHORT_OPTION) ?? [];
  return options.map((option) => known(TWO_LETTERS.test(option) ? `--${option}` : `-${option}`));
}

/** Writes `-qFS` as `-q --FS`, and `-x a b` as `-x a -x b`. */
function inUsualForm(words: readonly Value[]): readonly Value[] {
  const usual: Value[] = [];
  let list: Value | undefined;
  for (const [at, given] of words.entries()) {
    if (textOf(given) === "--") return [...usual, ...words.slice(at)];
    for (const word of separated(given)) {
      const endsList = knownPrefix(word).startsWith("-") || textOf(word) === "@";
      if (list && !endsList) usual.push(list, word);
      else if (STARTS_LIST.test(textOf(word) ?? "")) list = word;
      else {
        if (!list || textOf(word) !== "@") usual.push(word);
        list = undefined;
      }
    }
  }
  return usual;
}

/** It adds ".zip" to a name without a dot. */
function archiveNamed(name: Value): Value {
  const last = baseName(name);
  if (last !== undefined) return last.includes(".") ? name : concat(name, known(".zip"));
  const end = name.known ? undefined : name.pieces.at(-1);
  return typeof end === "string" && end.includes(".") ? name : followedBy(name, "*");
}

function zipInputs({ options, operands }: CommandLine, archive: Value): Value[] {
  if (options.has("-d", "-U", "-F", "--FF")) return [];
  const names = [...(splits(archive) ? [archive] : []), ...operands.slice(1)];
  // A pattern stands for the files that the archive holds already, and so does no name at all in an update.
  const isPattern = (name: Value): boolean => WILDCARD.test(textOf(name) ?? "");
  const takesEntries = names.some(isPattern) || (names.length === 0 && options.has("-u", "-f", "--FS"));
  const listed = options.has("-@") || (takesEntries && !options.has("-R")) ? [computed("a list of files")] : [];
  return [...(options.has("-R") ? [HERE] : names.filter((name) => textOf(name) !== "-")), ...listed];
}

function zips(line: CommandLine): Action[] {
  const { options, operands } = line;
  const [name] = operands;
  if (!name) return options.has("-@") ? [UNKNOWN] : [];
  const archive = textOf(name) === "-" ? [] : [archiveNamed(name)];
  const patternFiles = [...options.all("-x"), ...options.all("-i")].filter((list) => knownPrefix(list).startsWith("@"));
  const output = options.last("-O");
  const recursive = options.has("-r", "-R");
  const inputs = zipInputs(line, name);
  const reads = [...archive, ...patternFiles.map((list) => dropPrefix(list, 1))].map((path) => read(path));
  if (options.has("--sf") && !options.has("-m")) return reads;
  return [
    ...reads,
    ...inputs.map((path) => read(path, { recursive })),
    ...(output ? [archiveNamed(output)] : archive).map((path) => write(path)),
    ...(options.has("-m") ? inputs.map((path) => remove(path, { recursive })) : []),
  ];
}

function zipDelivery({ options, operands: [name] }: CommandLine): Delivery | undefined {
  if (!name || options.has("-d", "--sf")) return undefined;
  const destination = textOf(name) === "-" ? undefined : archiveNamed(options.last("-O") ?? name);
  return { destination, partial: options.has("-x", "-i", "-R") };
}

/** `unzip a` finds a.zip, and it expands a pattern itself. */
function archivesFound(name: Value): Value {
  const text = textOf(name) ?? "";
  if (WILDCARD.test(text)) return followedBy(known(text.startsWith("/") ? "" : "./"), `${text}*`);
  return text.endsWith(".zip") ? name : followedBy(name, "*");
}

/** After the archive, only -d and -x are options. */
function extractionFolder({ options, operands }: CommandLine): Value {
  const at = operands.findIndex((word, index) => index > 0 && knownPrefix(word).startsWith("-d"));
  const word = operands[at];
  const later = word && (textOf(word) === "-d" ? operands[at + 1] : dropPrefix(word, "-d".length));
  return options.last("-d") ?? later ?? HERE;
}

function unzips(line: CommandLine): Action[] {
  const { options, operands } = line;
  const [name] = operands;
  if (!name) return [];
  const archive = archivesFound(name);
  if (operands.some(mayHoldOptions)) return [read(archive), UNKNOWN];
  if (options.has("-T")) return [read(archive), attributes(archive)];
  if (options.has("-l", "-t", "-p", "-c", "-z", "-v", "-Z")) return [read(archive)];
  return [read(archive), write(extractionFolder(line), { inside: true })];
}

/** With -Z first it is zipinfo, whose options only choose what is listed. */
function withoutListingOptions(words: readonly Value[]): readonly Value[] {
  if (!textOf(words[0])?.startsWith("-Z")) return words;
  return [known("-Z"), ...words.filter((word) => !knownPrefix(word).startsWith("-"))];
}

export const ZIP: Catalogue = {
  zip: () => ({
    flags: `-d --delete, -D --no-dir-entries, --DF --difference-archive, -F --fix, --FF --fixfix, --FS --filesync
      -f --freshen, -g --grow, -j --junk-paths, -k --DOS-names, -l --to-crlf, --ll --from-crlf, -m --move, -p --paths
      --MM --must-match, --nw --no-wild, -o --latest-time, -q --quiet, -r --recurse-paths, -R --recurse-patterns
      --sf --show-files, -T --test, -u --update, -U --copy-entries, -v --verbose, --ws --wild-stop-dirs, -X --strip-extra
      -y --symlinks, -z --archive-comment, -c --entry-comments, -e --encrypt, -@ --names-stdin`,
    values: `-n --suffixes, -O --out --output-file, -P --password, -t --from-date, --tt --before-date, -x --exclude
      -i --include, -Z --compression-method`,
    unknownWithVariables: ["ZIPOPT", "ZIP"],
    numbers: true,
    respell: inUsualForm,
    does: zips,
    delivers: zipDelivery,
  }),
  unzip: () => ({
    flags: "-a, -b, -c, -C, -D, -f, -j, -K, -l, -L, -n, -o, -p, -q, -t, -T, -u, -U, -v, -V, -W, -X, -z, -Z",
    values: "-d, -P",
    unknownWithVariables: ["UNZIP", "UNZIPOPT"],
    stopAtOperand: true,
    respell: withoutListingOptions,
    does: unzips,
  }),
  zipinfo: () => ({
    flags: "-1, -2, -s, -m, -l, -v, -h, -t, -T, -z",
    stopAtOperand: true,
    does: ({ operands }) => operands.slice(0, 1).map((name) => read(archivesFound(name))),
    manner: { ignoresInput: true },
  }),
};
