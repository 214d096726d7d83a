// The standard descriptors, used directly. Node's streams take milliseconds to load, and drop what is still buffered
// for a pipe when the process exits.
import { readSync, writeSync } from "node:fs";

const CHUNK = 1 << 16;

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** The parent may have left a descriptor non-blocking, and then it says EAGAIN where it would wait. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      pause();
    }
  }
}

export function readInput(): string {
  let buffer = Buffer.allocUnsafe(CHUNK);
  let length = 0;
  try {
    for (let count = 1; count > 0; length += count) {
      if (length === buffer.length) buffer = Buffer.concat([buffer], length * 2);
      count = patiently(() => readSync(0, buffer, length, buffer.length - length, null));
    }
  } catch (error) {
    // Windows ends a pipe with an error.
    if (codeOf(error) !== "EOF") throw error;
  }
  return buffer.toString("utf8", 0, length);
}

function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length;) done += patiently(() => writeSync(descriptor, bytes, done));
  } catch (error) {
    // The reader has seen enough, as in `foreshell explain … | head`. A failure of stderr has nowhere to go.
    if (descriptor === 1 && codeOf(error) !== "EPIPE" && codeOf(error) !== "ECONNRESET") throw error;
  }
}

export function print(text: string): void {
  write(1, text);
}

export function printError(text: string): void {
  write(2, text);
}
