// Programs that show a file's bytes in another form, or sum them up.
import type { Value } from "../../types.js";
import { known, knownPrefix, textOf } from "../../values/value.js";
import { readsOperands, UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { BASE64 } from "../porting/text.js";
import { filter, readsListed, readsThenWrites } from "./filters.js";

const CHECKING = "-c --check, --ignore-missing, --quiet, --status, --strict, -w --warn, --tag";
const SUMMING = `${CHECKING}, -b --binary, -t --text, -z --zero`;
const DECODING = "-d --decode, -i --ignore-garbage";
/** xxd goes by the first letter, and takes the next word for a value after any of these. */
const XXD_LONG_OPTION = /^--?(c(?:ols)?|g(?:roupsize)?|l(?:en)?|n(?:ame)?|o(?:ffset)?|s(?:eek|kip)?)$/;
const XXD_LONG_FLAG = /^--?(p(?:s|lain|ostscript)|r(?:evert)|i(?:nclude)|b(?:its)|a(?:utoskip)|u(?:ppercase))$/;

function checksum(program: Program = {}): Program {
  return filter({ flags: SUMMING, does: readsListed("--check"), ...program });
}

function respellXxd(word: Value): Value {
  const text = textOf(word) ?? "";
  const name = (XXD_LONG_OPTION.exec(text) ?? XXD_LONG_FLAG.exec(text))?.[1];
  return name === undefined ? word : known(`-${name.charAt(0)}`);
}

/** `strings @FILE` takes options from the file. */
function printsStrings(line: CommandLine): Action[] {
  return line.operands.some((word) => knownPrefix(word).startsWith("@")) ? [UNKNOWN] : readsOperands(line);
}

export const ENCODINGS: Catalogue = {
  od: () =>
    filter({
      flags: "-a, -b, -c, -d, -f, -h, -i, -l, -o, -s, -x, -v --output-duplicates, --traditional",
      values: "-A --address-radix, --endian, -j --skip-bytes, -N --read-bytes, -S, -t --format",
      optionalValues: "--strings, -w --width",
    }),
  hexdump: () =>
    filter({
      flags: `-b --one-byte-octal, -X --one-byte-hex, -c --one-byte-char, -C --canonical, -d --two-bytes-decimal,
        -o --two-bytes-octal, -x --two-bytes-hex, -v --no-squeezing`,
      values: "-e --format, -n --length, -s --skip",
      optionalValues: "-L --color",
      reads: "-f --format-file",
    }),
  xxd: () => ({
    flags: "-a, -b, -C, -d, -E, -e, -h, -i, -p, -r, -u, -v",
    values: "-c, -g, -l, -n, -o, -s, -R",
    stopAtOperand: true,
    respell: (words) => words.map(respellXxd),
    does: readsThenWrites,
  }),
  strings: () =>
    filter({
      flags: "-a --all, -d --data, -f --print-file-name, -w --include-all-whitespace, -o",
      values: "-n --bytes, -t --radix, -T --target, -e --encoding, -U --unicode, -s --output-separator",
      numbers: true,
      does: printsStrings,
    }),
  base64: () =>
    filter({
      flags: DECODING,
      values: "-w --wrap",
      porting: BASE64,
      bsd: { flags: "-d -D --decode, -h", values: "-b --break, -w --wrap", reads: "-i --input", writes: "-o --output" },
    }),
  base32: () => filter({ flags: DECODING, values: "-w --wrap" }),
  basenc: () =>
    filter({
      flags: `${DECODING}, --base64, --base64url, --base58, --base32, --base32hex, --base16, --base2msbf, --base2lsbf,
        --z85`,
      values: "-w --wrap",
    }),
  iconv: () =>
    filter({
      flags: "-l --list, -c, -s --silent, --verbose",
      values: "-f --from-code, -t --to-code",
      writes: "-o --output",
      bsd: { writes: "" },
    }),
  md5sum: checksum,
  sha1sum: checksum,
  sha224sum: checksum,
  sha256sum: checksum,
  sha384sum: checksum,
  sha512sum: checksum,
  b2sum: () => checksum({ values: "-l --length" }),
  cksum: () =>
    checksum({
      flags: `${SUMMING}, --base64, --raw, --untagged, --debug`,
      values: "-a --algorithm, -l --length",
      bsd: { flags: "", values: "-o" },
    }),
  shasum: () =>
    checksum({
      flags: `-b --binary, -c --check, --tag, -t --text, -U --UNIVERSAL, -0 --01, --ignore-missing, -q --quiet,
        -s --status, --strict, -w --warn`,
      values: "-a --algorithm",
    }),
  sum: () => filter({ flags: "-r, -s --sysv" }),
  md5: () => filter({ flags: "-p, -q, -r, -t, -x", values: "-c, -s" }),
};
