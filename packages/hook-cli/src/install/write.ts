import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statSync,
  unlinkSync,
  writeFileSync,
  writeSync,
  type Stats,
} from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { readRegularFile } from "../system/files.js";
import { deferSignals, withTemporary } from "./temporary.js";

/** Another process changed the file after it was read. */
export class FileChangedError extends Error {
  constructor() {
    super('another program, such as a second "foreshell install", is changing it; try again when that has ended');
  }
}

/** The file's name cannot be given to another: it is a mount point, or its folder or its owner is not ours. */
const NAME_IS_FIXED = ["EBUSY", "EXDEV", "EROFS", "EACCES", "EPERM"];

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

/** Where a write to the path lands, even through a link whose target does not exist yet. */
export function targetOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  const folder = targetOf(dirname(path));
  const file = join(folder, basename(path));
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  const link = readlinkSync(file);
  return targetOf(isAbsolute(link) ? link : `${folder}/${link}`);
}

/** The outermost folder that writing the file would create. */
export function firstMissingFolder(target: string): string | undefined {
  let missing: string | undefined;
  for (let folder = dirname(target); !existsSync(folder); folder = dirname(folder)) missing = folder;
  return missing;
}

/** Removes the folders above the file, up to `outermost`. One that holds something, or is a mount point, stays. */
function removeFolders(target: string, outermost: string | undefined): void {
  if (outermost === undefined) return;
  try {
    for (let folder = dirname(target); `${folder}/`.startsWith(`${outermost}/`); folder = dirname(folder))
      rmdirSync(folder);
  } catch {
    return;
  }
}

function expectBytes(target: string, expected: Buffer): void {
  if (!readRegularFile(target)?.equals(expected)) throw new FileChangedError();
}

function expectWritable(target: string): void {
  try {
    accessSync(target, constants.W_OK);
  } catch (error) {
    if (codeOf(error) === "EROFS") throw new Error("it is mounted read-only", { cause: error });
    if (codeOf(error) === "EACCES") throw new Error("you have no permission to write it", { cause: error });
    throw error;
  }
}

function writeNew(path: string, bytes: Buffer, like?: Stats): void {
  const descriptor = openSync(path, "wx", like ? 0o600 : 0o666);
  try {
    writeFileSync(descriptor, bytes);
    const made = fstatSync(descriptor);
    if (like && (like.uid !== made.uid || like.gid !== made.gid)) fchownSync(descriptor, like.uid, like.gid);
    if (like) fchmodSync(descriptor, like.mode & 0o7777);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function fill(descriptor: number, bytes: Buffer): void {
  let done = 0;
  while (done < bytes.length) done += writeSync(descriptor, bytes, done, bytes.length - done, done);
  ftruncateSync(descriptor, bytes.length);
  fsyncSync(descriptor);
}

/** The old bytes are put back if the new ones do not fit. They need no room that the file does not have. */
function overwrite(target: string, before: Buffer, after: Buffer): void {
  deferSignals();
  const descriptor = openSync(target, "r+");
  try {
    expectBytes(target, before);
    try {
      fill(descriptor, after);
    } catch (error) {
      fill(descriptor, before);
      throw error;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Unlike a rename, a link fails if the name has been taken meanwhile. Some file systems have no links. */
function claimName(temporary: string, target: string): void {
  try {
    linkSync(temporary, target);
  } catch {
    if (existsSync(target)) throw new FileChangedError();
    renameSync(temporary, target);
  }
}

export function createFile(target: string, bytes: Buffer): void {
  const madeFolder = firstMissingFolder(target);
  try {
    mkdirSync(dirname(target), { recursive: true });
    withTemporary(dirname(target), (temporary) => {
      writeNew(temporary, bytes);
      claimName(temporary, target);
    });
  } catch (error) {
    removeFolders(target, madeFolder);
    // An uninstall has taken the folder away.
    throw codeOf(error) === "ENOENT" ? new FileChangedError() : error;
  }
}

/** Mode and owner stay. A reader sees the old file or the new one, unless it can only be written in place. */
export function replaceFile(target: string, before: Buffer, after: Buffer): void {
  try {
    // A rename would replace a read-only file too.
    expectWritable(target);
    withTemporary(dirname(target), (temporary) => {
      writeNew(temporary, after, statSync(target));
      expectBytes(target, before);
      renameSync(temporary, target);
    });
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new FileChangedError();
    if (!NAME_IS_FIXED.includes(codeOf(error))) throw error;
    overwrite(target, before, after);
  }
}

/** A file that cannot lose its name is left with the `blank` text. */
export function removeFile(target: string, before: Buffer, blank: Buffer, madeFolder: string | undefined): void {
  try {
    expectBytes(target, before);
    unlinkSync(target);
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new FileChangedError();
    if (!NAME_IS_FIXED.includes(codeOf(error))) throw error;
    replaceFile(target, before, blank);
  }
  removeFolders(target, madeFolder);
}
