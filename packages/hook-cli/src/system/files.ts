import { closeSync, constants, openSync, readSync, statSync } from "node:fs";

const LARGEST_FILE = 4 << 20;

/** Undefined if nothing is there. Throws on anything but a regular file of a modest size. */
export function readRegularFile(path: string): Buffer | undefined {
  // Opening a FIFO waits for a writer, and opening a device may act on it, so look first.
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) return undefined;
  if (!status.isFile()) throw new Error(`${path} is not a regular file`);
  if (status.size > LARGEST_FILE) throw new Error(`${path} is larger than the limit of ${LARGEST_FILE >> 20} MiB`);
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const buffer = Buffer.allocUnsafe(status.size);
    let length = 0;
    for (let count = 1; count > 0 && length < buffer.length; length += count) {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
