// Compiling the hook takes longer than running it, so V8's compiled form is kept: one copy that the build leaves beside
// the code, and one in the user's cache folder for any other version of Node. V8 checks little before it trusts such
// data, so a file starts with what it was made from and for, and holds the data twice, which shows any damage.
import { closeSync, constants, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";

const LARGEST = 4 << 20;
const HEAD = 256;
/** A SHA-256 in hexadecimal, and a newline. */
const HASH_LINE = 65;
const CHUNK = 64 << 10;
// Touching fresh memory costs more than reading into it, so every read goes to the start of one buffer.
const scratch = Buffer.allocUnsafeSlow(LARGEST);

/** A cache holds what its first run compiled, so each command has its own. */
export function userCache(command: string): string | undefined {
  const { XDG_CACHE_HOME: base, HOME: home } = process.env;
  const folder = base?.startsWith("/") ? base : home && `${home}/.cache`;
  return folder && `${folder}/foreshell/${command}-${process.version}-${process.arch}.cache`;
}

/** The build ends the code with a line that holds its hash. */
export function hashLineOf(code: string): string {
  return code.slice(-HASH_LINE);
}

export function labelFor(code: string): string {
  return `${process.version} ${process.arch} ${process.platform} ${code.length} ${hashLineOf(code)}`;
}

/** Reads from `position` into the scratch buffer at `offset`, and gives what came. */
function readPart(descriptor: number, offset: number, length: number, position: number): Buffer {
  return scratch.subarray(offset, offset + readSync(descriptor, scratch, offset, length, position));
}

function withFile<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The build leaves only ASCII in it. */
export function readCode(path: string): string {
  return withFile(path, (descriptor) => readPart(descriptor, 0, LARGEST, 0).toString("latin1"));
}

function readTwice(descriptor: number, label: string): Buffer | undefined {
  const head = readPart(descriptor, 0, HEAD, 0).toString("latin1");
  const half = Number(head.slice(label.length));
  if (!head.startsWith(label) || !(half > 0) || half + CHUNK > LARGEST) return undefined;
  const data = readPart(descriptor, 0, half, HEAD);
  if (data.length < half) return undefined;
  for (let at = 0; at < half; at += CHUNK) {
    const copy = readPart(descriptor, half, Math.min(CHUNK, half - at), HEAD + half + at);
    if (!copy.equals(data.subarray(at, at + CHUNK))) return undefined;
  }
  return data;
}

/** The result holds only until the next read. */
export function readCache(path: string | undefined, label: string): Buffer | undefined {
  try {
    return path === undefined ? undefined : withFile(path, (descriptor) => readTwice(descriptor, label));
  } catch {
    return undefined;
  }
}

/** `make` is called only if there is somewhere to write. Without a cache the hook is merely slower. */
export async function writeCache(path: string | undefined, label: string, make: () => Promise<Buffer>): Promise<void> {
  if (path === undefined) return;
  const temporary = `${path}.${process.pid}`;
  try {
    mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, "", { mode: 0o600, flag: "wx" });
    try {
      const data = await make();
      writeFileSync(
        temporary,
        Buffer.concat([Buffer.from(`${label}${data.length}`.padEnd(HEAD), "latin1"), data, data]),
      );
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // A home that is read-only or full.
  }
}
