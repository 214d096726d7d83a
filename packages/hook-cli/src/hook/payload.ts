// Reads the payload without trusting the host to close stdin, or to stop sending.
import { readvSync } from "node:fs";
import { codeOf, pause } from "../system/io.js";
import { parseObject, type JsonObject } from "../system/json.js";

const LIMIT = 16 << 20;
/** Past the limit a payload is still read this far, so that a fail-closed detector can see what it names. */
const LAST_BYTE = 64 << 20;
const FIRST_BYTES = 1 << 14;
const PATIENCE_SECONDS = 3;
/** A payload is parsed before the end of the input only so often, which keeps the time linear. */
const MOST_EARLY_TRIES = 8;
const TAIL_BYTES = 8;

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
}

/**
 * A blocking read cannot be given up, and `process.stdin` takes longer to load than the whole check. Opening the
 * descriptor as a pipe, which is what `process.stdin` does underneath, makes it non-blocking until the process ends.
 */
function stopBlocking(): void {
  try {
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    new Pipe(0).open(0);
  } catch {
    process.stdin.pause();
  }
}

/** Zero at the end of the input, and undefined when nothing has come yet. */
function readSome(buffer: Buffer, offset: number): number | undefined {
  try {
    // The hook's start has already paid for Node to compile this way of reading.
    return readvSync(0, [new Uint8Array(buffer.buffer, buffer.byteOffset + offset, buffer.length - offset)]);
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return undefined;
    // Windows ends a pipe with an error.
    if (codeOf(error) === "EOF") return 0;
    throw error;
  }
}

function endsLikeAnObject(buffer: Buffer, length: number): boolean {
  const tail = buffer.toString("latin1", Math.max(0, length - TAIL_BYTES), length);
  return tail.trimEnd().endsWith("}");
}

/** Throws, with the cause, unless one JSON object arrives in time. */
export function readPayload(complain: (text: string) => void): JsonObject {
  stopBlocking();
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  let buffer: Buffer = Buffer.from(new ArrayBuffer(FIRST_BYTES));
  let length = 0;
  let triedLength = 0;
  let tries = 0;
  const parse = (): JsonObject => {
    const payload = parseObject(buffer.toString("utf8", 0, length));
    if (length > LIMIT) complain(`the payload is larger than the limit of ${LIMIT >> 20} MiB`);
    return payload;
  };
  for (let count = readSome(buffer, 0); count !== 0; count = readSome(buffer, length)) {
    length += count ?? 0;
    if (length >= LAST_BYTE) throw new Error(`it is larger than the limit of ${LIMIT >> 20} MiB`);
    if (length === buffer.length) buffer = Buffer.concat([buffer], length * 4);
    const late = Date.now() > deadline;
    const paused = count === undefined;
    const mayBeWhole = paused && length > triedLength && endsLikeAnObject(buffer, length);
    if (late || (mayBeWhole && tries++ < MOST_EARLY_TRIES)) {
      triedLength = length;
      try {
        return parse();
      } catch {
        if (late) throw new Error(`no whole payload came within the limit of ${PATIENCE_SECONDS} seconds`);
      }
    }
    if (paused) pause();
  }
  return parse();
}
