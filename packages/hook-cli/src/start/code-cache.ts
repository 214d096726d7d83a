// Compiling the hook takes longer than running it, so V8's compiled form of each chunk is kept: one copy that the build
// leaves beside the code, and one in the user's cache folder for any other version of Node. V8 checks little before it
// trusts such data, so the label says what it was made from and for, and a part holds it twice, which shows any damage.
import { openArchive, type Archive } from "./archive.js";

export function userCache(): string | undefined {
  const { XDG_CACHE_HOME: base, HOME: home, NODE_OPTIONS: flags = "" } = process.env;
  const folder = base?.startsWith("/") ? base : home && `${home}/.cache`;
  // Agents that run under different flags seldom share a file, and so seldom replace each other's.
  return folder && `${folder}/foreshell/hook-${process.version}-${process.arch}-${flags.length}.cache`;
}

export function labelFor(code: Archive): string {
  return `${process.version} ${process.arch} ${process.platform} ${code.label}`;
}

export function openCache(path: string | undefined, label: string): Archive | undefined {
  try {
    const cache = path === undefined ? undefined : openArchive(path);
    return cache?.label === label ? cache : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if it is damaged. */
export function compiledChunk(cache: Archive, chunk: number): Uint8Array | undefined {
  try {
    const twice = cache.read(chunk);
    const half = twice.length >> 1;
    const data = new Uint8Array(twice.buffer, 0, half);
    return half > 0 && Buffer.compare(data, new Uint8Array(twice.buffer, half, half)) === 0 ? data : undefined;
  } catch {
    return undefined;
  }
}
