// JSON as people save it: with comments, trailing commas, a byte-order mark, CRLF, or in UTF-16.
import type * as Jsonc from "jsonc-parser";
import { readRegularFile } from "./files.js";

export type JsonPath = readonly (string | number)[];

export interface SettingsFile {
  readonly bytes: Buffer;
  /** Decoded, without the byte-order mark. */
  readonly text: string;
  readonly encoding: "utf8" | "utf16le" | "utf16be";
  readonly byteOrderMark: boolean;
  /** Undefined when the file holds only blanks and comments. */
  readonly value: unknown;
}

export class SettingsSyntaxError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

async function mainEntry(): Promise<typeof Jsonc> {
  try {
    // In the CommonJS binary, `import()` would first have to start Node's module loader.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    return require("jsonc-parser") as typeof Jsonc;
  } catch {
    return import("jsonc-parser");
  }
}

/**
 * Loaded on use: plain JSON without a mistake needs none of it. Node can load only the package's main entry, and a
 * bundle only its ES modules. In a bundle the main entry throws once, and from then on gives empty exports.
 */
export async function jsonParser(): Promise<typeof Jsonc> {
  const main = await mainEntry().catch(() => undefined);
  if (main?.parseTree) return main;
  // Each entry declares the same enums anew, so the compiler takes their types for different ones.
  return (await import("jsonc-parser/lib/esm/main.js")) as unknown as typeof Jsonc;
}

/** JSON starts with an ASCII character, so without a mark, UTF-16 shows by a zero in the first two bytes. */
function encodingOf([first, second]: Buffer): SettingsFile["encoding"] {
  if (second === undefined) return "utf8";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf16be";
  return (first === 0xff && second === 0xfe) || second === 0 ? "utf16le" : "utf8";
}

export function decodeSettings(bytes: Buffer): Omit<SettingsFile, "value"> {
  const encoding = encodingOf(bytes);
  const ordered = encoding === "utf16be" ? Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16() : bytes;
  const text = ordered.toString(encoding === "utf8" ? "utf8" : "utf16le");
  const byteOrderMark = text.startsWith("\ufeff");
  return { bytes, text: byteOrderMark ? text.slice(1) : text, encoding, byteOrderMark };
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

async function parseLeniently(text: string): Promise<unknown> {
  const { parseTree, getNodeValue, printParseErrorCode } = await jsonParser();
  const errors: Jsonc.ParseError[] = [];
  const tree = parseTree(text, errors, LENIENT);
  const [first] = errors;
  if (!first) return tree && getNodeValue(tree);
  const fault = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const found = text.slice(first.offset, first.offset + Math.min(first.length, 40));
  throw new SettingsSyntaxError(`not valid JSON: ${fault} at ${found || "the end"}`, lineAt(text, first.offset));
}

/** Throws a `SettingsSyntaxError` if the text does not parse. */
export async function parseSettings(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    return parseLeniently(text);
  }
}

/** Undefined if there is no such file. Throws if it cannot be read, and a `SettingsSyntaxError` if it does not parse. */
export async function readSettingsFile(path: string): Promise<SettingsFile | undefined> {
  const bytes = readRegularFile(path);
  if (!bytes) return undefined;
  const decoded = decodeSettings(bytes);
  return { ...decoded, value: await parseSettings(decoded.text) };
}

/** Gives the line of a key or an element. Of two equal keys the last counts, as it does for the value. */
export async function lineFinder({ text }: SettingsFile): Promise<(path: JsonPath) => number> {
  const root = (await jsonParser()).parseTree(text, [], LENIENT);
  return (path) => {
    let node = root;
    let offset = root?.offset ?? 0;
    for (const step of path) {
      const children = node?.children;
      const child =
        typeof step === "number" ? children?.[step] : children?.findLast((pair) => pair.children?.[0]?.value === step);
      offset = child?.offset ?? offset;
      node = child?.type === "property" ? child.children?.[1] : child;
    }
    return lineAt(text, offset);
  };
}

/** The bytes of `text`, saved the way that a file was. */
export function encodeLike({ encoding, byteOrderMark }: SettingsFile, text: string): Buffer {
  const bytes = Buffer.from(byteOrderMark ? `\ufeff${text}` : text, encoding === "utf8" ? "utf8" : "utf16le");
  return encoding === "utf16be" ? bytes.swap16() : bytes;
}
