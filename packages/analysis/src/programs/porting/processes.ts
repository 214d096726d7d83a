// How the programs that tell the time, and list or start processes, differ between macOS and Linux.
import type { ParsedOption } from "../../options.js";
import type { Value } from "../../types.js";
import { onlyHole, unglobbed } from "../../values/parts.js";
import { knownPrefix, piecesOf, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { change, changeOption, type Misfit, type Porting, type Remedy } from "./porting.js";

const DATE_ON_BOTH =
  "Linux takes `-d '1 day ago'`, `-d @SECONDS` and `-d TEXT`, where macOS takes `-v-1d`, `-r SECONDS` and `-j -f FORMAT TEXT`. " +
  "`date -d '1 day ago' 2>/dev/null || date -v-1d` works on both.";
const UNITS = { second: "S", minute: "M", hour: "H", day: "d", week: "w" };
/** `3 days ago`, `-1 hour`, `+2 weeks` */
const GNU_OFFSET = /^([+-]?)(\d+) ?([a-z]+?)s?( ago)?$/;
/** `-3d`, `+1H` */
const BSD_OFFSET = /^([+-]\d+)([a-zA-Z])$/;
const SECONDS = /^\d{9,}$/;

function dateForBsd(text: string): string[] | undefined {
  if (text.startsWith("@") && SECONDS.test(text.slice(1))) return ["-r", text.slice(1)];
  const [, sign, count, unit, ago] = GNU_OFFSET.exec(text === "yesterday" ? "-1 day" : text) ?? [];
  const letter = Object.entries(UNITS).find(([name]) => name === unit)?.[1];
  const isPast = (sign === "-") !== (ago !== undefined);
  return letter ? [`-v${isPast ? "-" : "+"}${count}${letter}`] : undefined;
}

function dateForGnu(text: string): string[] | undefined {
  const [, count, letter] = BSD_OFFSET.exec(text) ?? [];
  const unit = Object.entries(UNITS).find(([, each]) => each === letter)?.[0];
  return unit ? ["-d", `${count} ${unit}`] : undefined;
}

function translatingDate(translate: (text: string) => string[] | undefined) {
  return (option: ParsedOption, line: CommandLine): Remedy => {
    // macOS reads no option after the format, and GNU heeds only one `-d`.
    const isPlain = line.options.all(option.name).length === 1 && !knownPrefix(line.words[0] as Value).startsWith("+");
    const words = isPlain ? translate(textOf(option.value) ?? "") : undefined;
    return { advice: DATE_ON_BOTH, changes: words && changeOption(option, line, ...words) };
  };
}

export const DATE: Porting = {
  misfit: (line) => {
    const option = line.options.options.find(({ name }) => name === "--reference");
    const seconds = textOf(option?.value) ?? "";
    if (line.bsd || !option || !SECONDS.test(seconds)) return undefined;
    const changes = changeOption(option, line, "-d", `@${seconds}`);
    return { name: "-r", fault: "takes the value of `-r` for a file, and fails", advice: DATE_ON_BOTH, changes };
  },
  instead: {
    "--date": (option, line) => translatingDate(dateForBsd)(option, line),
    "-v": (option, line) => translatingDate(dateForGnu)(option, line),
    "-j": () => ({ advice: DATE_ON_BOTH }),
    "--iso-8601": () => ({ advice: "`-I` works on both, as in `-Iseconds`." }),
  },
};

const SORT_PROCESSES = "`ps aux | sort -nrk 3` sorts by processor use on both, and `sort -nrk 4` by memory.";

export const PS: Porting = {
  // When procps cannot read its options, it tries them again as letters without a dash.
  tolerated: "-h, -r, -S, -v, -X",
  instead: {
    "--sort": () => ({ advice: SORT_PROCESSES }),
    "--no-headers": () => ({ advice: "An `=` after each column leaves out the heading on both: `-o pid= -o comm=`." }),
    "--ppid": () => ({ advice: "`pgrep -P PID` lists the children of a process on both." }),
    "--forest": () => ({ advice: "`ps -A -o pid,ppid,command` shows each parent on both." }),
  },
};

export const PGREP: Porting = { instead: { "--count": () => ({ advice: "`pgrep … | wc -l` counts on both." }) } };

/** The options of macOS list `--signal` only because `-9` is respelt so. */
export const SIGNALLING: Porting = {
  misfit: ({ bsd, call }) => {
    if (!bsd || !call.argv.some((word) => knownPrefix(word).split("=")[0] === "--signal")) return undefined;
    const advice = "The signal as the first word works on both: `-TERM`.";
    return { name: "--signal", fault: "has no option `--signal`, and fails", advice };
  },
};

/** The default of `-S`, which counts the zero that ends a string. */
const REPLACEMENT_BYTES = 255;
const AMPLE_BYTES = "65536";

/** These pass on whole lines of their input. */
const PICKS_LINES = ["head", "tail", "sort"];
const WILDCARD = /\*|\[.*\]/g;

/** How many bytes an item has at least: one, or what is fixed in the pattern of `ls src/*.json | head`. */
function shortestItem(input: Value | undefined): number {
  let source = input && onlyHole(input);
  while (source?.kind === "output" && PICKS_LINES.includes(source.invocation.program ?? ""))
    source = source.invocation.stdin && onlyHole(source.invocation.stdin);
  if (source?.kind !== "output" || source.invocation.program !== "ls") return 1;
  const lengths = source.invocation.argv.slice(1).flatMap((word) => {
    if (knownPrefix(word).startsWith("-")) return [];
    const pattern = word.known ? undefined : textOf(unglobbed(word));
    return pattern?.replace(WILDCARD, "").length || 1;
  });
  return lengths.length > 0 ? lengths.reduce((least, length) => Math.min(least, length)) : 1;
}

function longReplacement({ bsd, options, operands, call }: CommandLine): Misfit | undefined {
  const marker = textOf(options.last("-I"));
  if (!bsd || !marker || options.has("-S")) return undefined;
  const texts = operands.slice(1).map((word) =>
    piecesOf(word)
      .filter((piece) => typeof piece === "string")
      .join(""),
  );
  const item = "x".repeat(Math.min(shortestItem(call.stdin), REPLACEMENT_BYTES));
  const isTooLong = (text: string): boolean =>
    text.includes(marker) && text.replaceAll(marker, item).length >= REPLACEMENT_BYTES;
  if (!texts.some(isTooLong)) return undefined;
  return {
    name: "-I",
    fault: `fails when an argument that \`-I\` fills in comes to ${REPLACEMENT_BYTES} bytes`,
    advice: `Passing the item as an argument of its own works on both: \`sh -c '… "$1"' sh ${marker}\`. This xargs takes a higher limit with \`-S\`.`,
    changes: change(call.argv[0], "xargs", "-S", AMPLE_BYTES),
  };
}

export const XARGS: Porting = {
  misfit: longReplacement,
  instead: {
    "--delimiter": () => ({ advice: "`tr '\\n' '\\0' | xargs -0` takes a line for an item on both." }),
    "--arg-file": () => ({ advice: "`xargs … < FILE` works on both." }),
    "--replace": () => ({ advice: "`-I {}` works on both." }),
    "-J": () => ({ advice: "`xargs sh -c 'COMMAND \"$@\" LAST' sh` works on both." }),
  },
};

/** A plain `alarm` would not do: it leaves the command's children running, and programs in Go ignore it. */
const PERL_TIMEOUT =
  "perl -e '$t = shift; $p = fork or do { setpgrp; exec @ARGV; exit 127 }; " +
  "$SIG{ALRM} = sub { kill TERM => -$p; exit 124 }; alarm $t; wait; exit($? & 127 ? 1 : $? >> 8)'";

export const TIMEOUT: Porting = {
  whenMissing: () => ({
    advice: `Leave it out, and set a time limit on the call or with the program's own option. Or use \`${PERL_TIMEOUT} SECONDS COMMAND\`, which works on both.`,
  }),
};
