// The programs that compress one file at a time. compression.ts reads their options by these long names.
import { textOf } from "../../values/value.js";
import { read, remove, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { compresses, type Format, type Mode } from "./compression.js";

const COMMON_FLAGS = `-c --to-stdout --stdout, -d --uncompress --decompress, -f --force, -k --keep, -t --test, -q --quiet
  -v --verbose`;
const GZIP_FLAGS = `${COMMON_FLAGS}, -l --list, -n --no-name, -N --name, -r --recursive, --rsyncable, --synchronous
  --fast, --best`;
const GZIP: Format = { suffix: ".gz", tarSuffix: ".tgz", triesSuffixes: true };
const LZ4: Format = { suffix: ".lz4", keeps: true };

const gzip = (mode: Mode): Program => ({
  flags: GZIP_FLAGS,
  values: "-S --suffix",
  unknownWithVariables: ["GZIP"],
  numbers: true,
  abbreviations: true,
  does: compresses(GZIP, mode),
});

const pigz = (mode: Mode): Program => ({
  flags: `${GZIP_FLAGS}, -F --first, -H --huffman, -i --independent, -K --zip, -m --no-time, -M --time, -O --oneblock
    -R, -U --rle, -Y, -z --zlib`,
  values: "-S --suffix, -A --alias, -b --blocksize, -C --comment, -I --iterations, -J --maxsplits, -p --processes",
  unknownWithVariables: ["GZIP", "PIGZ"],
  numbers: true,
  does: compresses(GZIP, mode),
});

const bzip2 = (mode: Mode): Program => ({
  flags: `${COMMON_FLAGS}, -z --compress, -s --small, --fast, --best`,
  unknownWithVariables: ["BZIP", "BZIP2"],
  numbers: true,
  does: compresses({ suffix: ".bz2", tarSuffix: ".tbz2" }, mode),
});

const xz = (mode: Mode, suffix = ".xz"): Program => ({
  flags: `${COMMON_FLAGS}, -z --compress, -l --list, --no-sync, --single-stream, --no-sparse, --ignore-check
    -e --extreme, --fast, --best, --no-adjust, -Q --no-warn, --robot`,
  values: `-S --suffix, -F --format, -C --check, -T --threads, --block-size, --block-list, --flush-timeout, --filters
    --memlimit-compress, --memlimit-decompress, --memlimit-mt-decompress, -M --memory --memlimit`,
  optionalValues: `--files, --files0, --lzma1, --lzma2, --x86, --arm, --armthumb, --arm64, --powerpc, --ia64, --sparc
    --riscv, --delta`,
  unknownWith: "--files, --files0",
  unknownWithVariables: ["XZ_OPT", "XZ_DEFAULTS"],
  numbers: true,
  abbreviations: true,
  does: compresses({ suffix, tarSuffix: ".txz" }, mode),
});

const zstd = (mode: Mode): Program => ({
  flags: `${COMMON_FLAGS}, -z --compress, -l --list, --rm, -r, --progress, --no-progress, --asyncio, --no-asyncio, --check
    --no-check, --ultra, --single-thread, --rsyncable, --exclude-compressed, --no-dictID, --sparse, --no-sparse
    --pass-through, --no-pass-through, --compress-literals, --no-compress-literals, --row-match-finder
    --no-row-match-finder, --mmap-dict, --no-mmap-dict`,
  values: "--threads, --memory, --stream-size, --size-hint, --filelist, --output-dir-flat, --output-dir-mirror",
  optionalValues: "-T, -B, -M, --fast, --adapt, --long, --format, --auto-threads, --target-compressed-block-size",
  reads: "-D, --patch-from",
  writes: "-o, --trace",
  unknownWith: "--filelist, --output-dir-flat, --output-dir-mirror",
  numbers: true,
  does: compresses({ suffix: ".zst", tarSuffix: ".tzst", keeps: true }, mode),
});

/** Its second operand is the output, and it unpacks a name that ends in ".lz4" without being told to. */
function lz4Actions(line: CommandLine, mode: Mode): Action[] {
  const { options, operands } = line;
  const [input, output] = operands;
  const takesMany = mode === "print" || options.has("-m", "-r", "--list");
  if (input && output && !takesMany) {
    const removal = options.has("--rm") ? [remove(input)] : [];
    const isPlain = operands.length === 2 && operands.every((path) => path.known || !path.splits);
    return isPlain ? [read(input), ...(textOf(output) === "-" ? [] : [write(output)]), ...removal] : [UNKNOWN];
  }
  if (!takesMany && input && !input.known) return [UNKNOWN];
  const isPacked = operands.some((path) => textOf(path)?.endsWith(LZ4.suffix) ?? true);
  const unasked = mode === "pack" && isPacked ? compresses(LZ4, "unpack")(line) : [];
  return [...compresses(LZ4, mode)(line), ...unasked];
}

const lz4 = (mode: Mode): Program => ({
  flags: `${COMMON_FLAGS}, -z --compress, --list, --rm, -m --multiple, -r, -l, --no-frame-crc, --content-size, --sparse
    --no-sparse, --favor-decSpeed, --best`,
  optionalValues: "-T, -B, --fast",
  reads: "-D",
  numbers: true,
  does: (line) => lz4Actions(line, mode),
});

export const COMPRESSORS: Catalogue = {
  gzip: () => gzip("pack"),
  gunzip: () => gzip("unpack"),
  zcat: () => gzip("print"),
  gzcat: () => gzip("print"),
  pigz: () => pigz("pack"),
  unpigz: () => pigz("unpack"),
  bzip2: () => bzip2("pack"),
  bunzip2: () => bzip2("unpack"),
  bzcat: () => bzip2("print"),
  xz: () => xz("pack"),
  unxz: () => xz("unpack"),
  xzcat: () => xz("print"),
  lzma: () => xz("pack", ".lzma"),
  unlzma: () => xz("unpack", ".lzma"),
  lzcat: () => xz("print", ".lzma"),
  zstd: () => zstd("pack"),
  unzstd: () => zstd("unpack"),
  zstdcat: () => zstd("print"),
  lz4: () => lz4("pack"),
  unlz4: () => lz4("unpack"),
  lz4cat: () => lz4("print"),
  brotli: () => ({
    flags:
      "-c --stdout, -d --decompress, -f --force, -j --rm, -k --keep, -n --no-copy-stat, -t --test, -v --verbose, -Z --best",
    values: "-q --quality, -w --lgwin, --large_window, -S --suffix",
    writes: "-o --output",
    numbers: true,
    does: compresses({ suffix: ".br", keeps: true }, "pack"),
  }),
};
