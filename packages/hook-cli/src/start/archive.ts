// The form of `hook.code` and `hook.cache`: a label, the offset of each part and of the end, then the parts.
import { constants, openSync, readvSync } from "node:fs";

const LABEL_BYTES = 128;
const LARGEST_PART = 2 << 20;
/** The label and the offsets of the parts that are read most, which come first. */
const HEAD_BYTES = 4096;
// Touching fresh memory costs more than reading into it, so every read goes to the start of one buffer.
const scratch = new ArrayBuffer(LARGEST_PART);

export interface Archive {
  readonly label: string;
  /** The result holds only until the next read. */
  read(part: number): Buffer;
}

export function pack(label: string, parts: readonly Uint8Array[]): Buffer {
  const offsets = [LABEL_BYTES + 4 * (parts.length + 1)];
  for (const part of parts) offsets.push((offsets.at(-1) ?? 0) + part.length);
  const table = Buffer.alloc(4 * offsets.length);
  offsets.forEach((offset, index) => table.writeUInt32LE(offset, 4 * index));
  return Buffer.concat([Buffer.from(label.padEnd(LABEL_BYTES)), table, ...parts]);
}

/** The file stays open, so an upgrade that replaces it does not disturb a hook that has started. */
export function openArchive(path: string): Archive {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const fill = <View extends NodeJS.ArrayBufferView>(view: View, position: number): View => {
    if (readvSync(descriptor, [view], position) < view.byteLength) throw new Error(`${path} is cut short`);
    return view;
  };
  const head = fill(new DataView(new ArrayBuffer(HEAD_BYTES)), 0);
  const offsetOf = (part: number): number => {
    const at = LABEL_BYTES + 4 * part;
    return at < HEAD_BYTES ? head.getUint32(at, true) : fill(new DataView(scratch, 0, 4), at).getUint32(0, true);
  };
  return {
    label: Buffer.from(head.buffer, 0, LABEL_BYTES).toString("latin1").trimEnd(),
    read(part) {
      const start = offsetOf(part);
      return fill(Buffer.from(scratch, 0, offsetOf(part + 1) - start), start);
    },
  };
}
