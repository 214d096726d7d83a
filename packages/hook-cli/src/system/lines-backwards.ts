import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";

const CHUNK = 1 << 18;
const LONGEST_LINE = 16 << 20;
const MOST_BYTES = 128 << 20;
const NEWLINE = 10;

/** The lines at the end of a regular file, last first, without those that are too long. Throws on anything else. */
export function* linesBackwards(path: string): Generator<string> {
  // Opening a FIFO would otherwise wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
    let pieces: Buffer[] = [];
    let length = 0;
    const add = (piece: Buffer): void => {
      length += piece.length;
      if (length <= LONGEST_LINE) pieces.push(piece);
    };
    const take = (): string => {
      const line = length <= LONGEST_LINE ? Buffer.concat(pieces.reverse()).toString() : "";
      pieces = [];
      length = 0;
      return line;
    };
    let position = stats.size;
    while (position > 0 && stats.size - position < MOST_BYTES) {
      let chunk = Buffer.alloc(Math.min(CHUNK, position));
      position -= chunk.length;
      readSync(descriptor, chunk, 0, chunk.length, position);
      for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = chunk.lastIndexOf(NEWLINE)) {
        add(chunk.subarray(at + 1));
        chunk = chunk.subarray(0, at);
        yield take();
      }
      add(chunk);
    }
    if (position === 0) yield take();
  } finally {
    closeSync(descriptor);
  }
}
