// Streams the JSON objects of a file: one a line, or pretty-printed over many.
import { parseObject, type JsonObject } from "../system/json.js";

const LONGEST_LINE = 16 << 20;
const LONGEST_DOCUMENT = 64 << 20;

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

/** Undefined stands for a line that is too long to hold. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string | undefined> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let head: Buffer = Buffer.alloc(0);
  let line: string | undefined = "";
  for await (const chunk of chunks) {
    if (!decoder) head = Buffer.concat([head, chunk]);
    if (head.length < 2) continue;
    const bytes = decoder ? chunk : head;
    decoder ??= new TextDecoder(encodingOf(head));
    for (const [index, piece] of decoder.decode(bytes, { stream: true }).split("\n").entries()) {
      if (index > 0) {
        yield line;
        line = "";
      }
      line = line === undefined || line.length + piece.length > LONGEST_LINE ? undefined : line + piece;
    }
  }
  yield decoder ? line : head.toString();
}

function parsed(text: string | undefined): JsonObject | undefined {
  try {
    return parseObject(text ?? "");
  } catch {
    return undefined;
  }
}

/** Undefined stands for a line, or a whole document, that could not be read. */
export async function* rowsOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<JsonObject | undefined> {
  let document: string | undefined;
  for await (const given of linesOf(chunks)) {
    const line = given?.trimEnd();
    if (line === "") continue;
    if (document !== undefined) {
      // Inside a pretty-printed document every line is indented.
      if (line !== undefined && /^\s/.test(line)) {
        if (document.length <= LONGEST_DOCUMENT) document += line;
        continue;
      }
      yield line === "}" && document.length <= LONGEST_DOCUMENT ? parsed(`${document}}`) : undefined;
      document = undefined;
      if (line === "}") continue;
    }
    if (line === "{") document = line;
    else yield parsed(line);
  }
  if (document !== undefined) yield undefined;
}
