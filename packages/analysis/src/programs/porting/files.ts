// How the programs that tell about files differ between macOS and Linux.
import type { ParsedOption } from "../../options.js";
import { knownPrefix, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { change, changeOption, type Misfit, type Porting, type Remedy } from "./porting.js";

const STAT_ON_BOTH =
  "The letters of the formats differ too. `stat -c %s FILE 2>/dev/null || stat -f %z FILE` works on both, and so does `wc -c < FILE` for a size.";
const STAT_FIELDS = [
  { gnu: "%s", bsd: "%z" },
  { gnu: "%n", bsd: "%N" },
  { gnu: "%Y", bsd: "%m" },
  { gnu: "%X", bsd: "%a" },
  { gnu: "%Z", bsd: "%c" },
  { gnu: "%a", bsd: "%Lp" },
  { gnu: "%A", bsd: "%Sp" },
  { gnu: "%U", bsd: "%Su" },
  { gnu: "%G", bsd: "%Sg" },
  { gnu: "%u", bsd: "%u" },
  { gnu: "%g", bsd: "%g" },
  { gnu: "%i", bsd: "%i" },
] as const;
const FIELD = { gnu: /%.?/g, bsd: /%[SL]?.?/g };

function translated(format: string | undefined, from: "gnu" | "bsd", to: "gnu" | "bsd"): string | undefined {
  const other = (field: string): string | undefined => STAT_FIELDS.find((each) => each[from] === field)?.[to];
  if (!format?.match(FIELD[from])?.every(other)) return undefined;
  return format.replace(FIELD[from], (field) => other(field) ?? field);
}

function formatForBsd(option: ParsedOption, line: CommandLine): Remedy {
  const format = translated(textOf(option.value), "gnu", "bsd");
  return { advice: STAT_ON_BOTH, changes: format ? changeOption(option, line, "-f", format) : undefined };
}

function formatForGnu({ bsd, words }: CommandLine): Misfit | undefined {
  const at = bsd ? -1 : words.findIndex((word) => knownPrefix(word).startsWith("-f"));
  const word = words[at];
  const separate = textOf(word) === "-f" ? words[at + 1] : undefined;
  const written = word && (separate ? knownPrefix(separate) : knownPrefix(word).slice("-f".length));
  // `stat -f -c %T` and `stat -fc%T` ask about a file system.
  if (!written?.includes("%") || written.startsWith(separate ? "-" : "c")) return undefined;
  const format = (separate ?? word)?.known ? translated(written, "bsd", "gnu") : undefined;
  return {
    name: "-f",
    fault: "takes `-f` to ask about the file system, and fails on the format",
    advice: STAT_ON_BOTH,
    changes: format ? [...change(word, "-c", format), ...change(separate)] : undefined,
  };
}

export const STAT: Porting = {
  misfit: formatForGnu,
  instead: { "--format": formatForBsd, "--printf": () => ({ advice: STAT_ON_BOTH }) },
};

export const DU: Porting = {
  sameLetters: "-a, -c, -d, -h, -s, -x, -L",
  instead: {
    "--bytes": () => ({ advice: "`du -k` gives kibibytes on both, and `wc -c` the bytes of a file." }),
    "--exclude": () => ({ advice: "This du takes `-I PATTERN`. Naming the folders to measure works on both." }),
  },
};

export const LS: Porting = {
  instead: {
    "--time-style": () => ({ advice: "This ls takes `-D FORMAT`. `date -r FILE +FORMAT` works on both." }),
    "--full-time": () => ({ advice: "This ls takes `-lT`. `date -r FILE` works on both." }),
  },
};

const GNU_PRIMARIES: Readonly<Record<string, string>> = {
  "-printf": "`-print`, `-ls` and `-exec … {} +` work on both, as in `-exec ls -ldt {} +` or `-exec wc -c {} +`.",
  "-fprintf": "`-print` with a redirect works on both.",
  "-executable": "`-exec test -x {} \\;` is that test on both. Add `-print` after it.",
  "-readable": "`-exec test -r {} \\;` is that test on both. Add `-print` after it.",
  "-writable": "`-exec test -w {} \\;` is that test on both. Add `-print` after it.",
  "-regextype": "`find … | grep -E` works on both.",
  "-xtype": "`-type l ! -exec test -e {} \\; -print` finds broken links on both.",
  "-daystart": "`-newermt DATE` works on both.",
};

/** What is foreign to find, given the names of its tests and actions and the words that stand before them. */
export function findMisfit(
  { bsd, call, operands }: CommandLine,
  primaries: readonly string[],
  start: number,
): Misfit | undefined {
  const first = textOf(operands[0]);
  if (!bsd) {
    if (first !== "-E") return undefined;
    return { name: "-E", fault: "has no option `-E`, and fails", advice: "`find … | grep -E` works on both." };
  }
  const name = primaries.find((primary) => Object.hasOwn(GNU_PRIMARIES, primary));
  if (name) return { name, fault: `has no \`${name}\`, and fails`, advice: GNU_PRIMARIES[name] ?? "" };
  if (start > 0 || first === "--version" || first === "--help") return undefined;
  const changes = change(call.argv[0], "find", ".");
  return {
    name: "FOLDER",
    fault: "needs a folder to start from, and fails",
    advice: "`find .` works on both.",
    changes,
  };
}
