// Reading and writing through a shell's descriptors.
import type { Value } from "../types.js";
import { resolvePath, type Path } from "../values/path.js";
import {
  computed,
  concat,
  dropPrefix,
  either,
  EMPTY,
  knownPrefix,
  marksOf,
  splits,
  withMarks,
} from "../values/value.js";
import { descriptorAt, type Descriptor } from "./descriptors.js";
import { changed, type Author } from "./files.js";
import type { Shell } from "./shell.js";

/** The part of a shell that reading needs. */
export type Inputs = Pick<Shell, "cwd" | "descriptors" | "streams" | "files">;

const STANDARD: Readonly<Record<string, number>> = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };

/** It is below one of the folders whose files the system makes up. */
export function isSystemPath(path: string): boolean {
  return path.startsWith("/dev/") || path.startsWith("/proc/") || path.startsWith("/sys/");
}

/** The descriptor that a path such as /dev/stdin or /dev/fd/3 names. */
export function descriptorNamed(path: Path): number | undefined {
  if (!isSystemPath(path.key)) return undefined;
  const number = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path.key)?.[1];
  return number === undefined ? STANDARD[path.key] : Number(number);
}

/** The key in `streams` of the pipe behind the path that `<(…)` or `>(…)` gives. */
export function pipeNamed(inputs: Inputs, path: Value): string | undefined {
  const hole = path.known || path.pieces.length > 1 ? undefined : path.pieces[0];
  const key = typeof hole === "object" ? `<${hole.id}` : undefined;
  return key !== undefined && inputs.streams.get(key) ? key : undefined;
}

/** The text still to be read, or undefined for the caller's own input. */
export function unread(inputs: Inputs, descriptor: Descriptor): Value | undefined {
  switch (descriptor.kind) {
    case "caller":
      return undefined;
    case "discarded":
      return EMPTY;
    case "pipe":
    case "captured":
      return inputs.streams.get(descriptor.key) ?? computed("a pipe that has closed");
    case "input": {
      const content = inputs.files.read(descriptor.path);
      const taken = inputs.streams.get(descriptor.key) ?? EMPTY;
      const sameFile = (inputs.files.entry(descriptor.path)?.replaced ?? 0) <= descriptor.opened;
      if (sameFile && taken.known && knownPrefix(content).startsWith(taken.text))
        return dropPrefix(content, taken.text.length);
      return computed("reading part of a file", content);
    }
    case "output":
    case "unsure":
      return computed("a redirect that is not known");
  }
}

/** Uses up input: the given start of the unread text, or else an unknown amount. */
export function consume(shell: Shell, descriptor: Descriptor, taken?: Value): void {
  if (descriptor.kind === "unsure") {
    for (const option of descriptor.options) consume(shell, option);
  } else if (descriptor.kind === "input") {
    const before = shell.streams.get(descriptor.key) ?? EMPTY;
    shell.streams = shell.streams.set(descriptor.key, concat(before, taken ?? computed("reading part of a file")));
  } else if (descriptor.kind === "pipe") {
    const text = shell.streams.get(descriptor.key) ?? EMPTY;
    let rest: Value = EMPTY;
    if (taken?.known && taken !== text) rest = dropPrefix(text, taken.text.length);
    else if (taken !== text && text !== EMPTY) rest = computed("what an earlier command leaves unread", text);
    shell.streams = shell.streams.set(descriptor.key, rest);
  }
}

export const CALLERS_INPUT = "the caller's input";

/** Reads a descriptor to its end. */
export function readAll(shell: Shell, descriptor: Descriptor): Value {
  const text = unread(shell, descriptor) ?? computed(CALLERS_INPUT);
  consume(shell, descriptor, text);
  return text;
}

/** The descriptor that opening this path for reading would share, if it is not an ordinary file. */
export function streamNamed(inputs: Inputs, name: Value, path: Path): Descriptor | undefined {
  const key = pipeNamed(inputs, name);
  if (key !== undefined) return { kind: "pipe", key };
  if (path.key === "/dev/null") return { kind: "discarded" };
  const number = descriptorNamed(path);
  if (number === undefined) return undefined;
  const descriptor = descriptorAt(inputs.descriptors, number);
  // Linux opens the file afresh and macOS shares the position, so only an untouched file reads the same on both.
  return descriptor.kind === "input" ? { kind: "unsure", options: [descriptor] } : descriptor;
}

export function readFile(inputs: Inputs, name: Value): Value {
  const path = resolvePath(inputs.cwd, name);
  const stream = streamNamed(inputs, name, path);
  if (stream?.kind === "unsure" && stream.options.length === 1) {
    const only = stream.options[0] as Descriptor;
    if (only.kind === "input" && !inputs.streams.get(only.key)) return unread(inputs, only) ?? EMPTY;
  }
  if (stream) return unread(inputs, stream) ?? computed(CALLERS_INPUT);
  if (isSystemPath(path.key) && !path.key.startsWith("/dev/shm/")) return computed(`reading ${path.key}`);
  const content = inputs.files.read(path);
  const several =
    splits(name) && !name.known && name.pieces.some((piece) => typeof piece === "object" && piece.kind === "glob");
  return several ? computed("reading the files that a glob matches", name) : content;
}

/** Owns a file in which the descriptors that are open have lost their place. */
const LOST = {};

export function send(shell: Shell, descriptor: Descriptor, text: Value, author: Author, perhaps = false): void {
  const added = perhaps ? either(text, EMPTY) : text;
  if (descriptor.kind === "pipe" || descriptor.kind === "captured") {
    const before = shell.streams.get(descriptor.key);
    if (before) shell.streams = shell.streams.set(descriptor.key, concat(before, added));
  } else if (descriptor.kind === "unsure") {
    for (const option of descriptor.options) send(shell, option, text, author, perhaps || !descriptor.all);
  } else if (descriptor.kind === "output") {
    const { path, write } = descriptor;
    const entry = shell.files.entry(path);
    write.writer ??= author.writer;
    // The open file follows a `mv`, to a name that is not tracked: `exec 3>a; mv a b; echo x >&3`.
    if ((entry?.replaced ?? 0) > descriptor.opened) {
      shell.files = shell.files.changeAnything(author);
      return;
    }
    // Two descriptors on one file overwrite each other unless they append: `cmd >f 2>f`. And whatever changed the
    // file since it was opened may have put another in its place, as `sed -i` does.
    const lost = entry?.owner === LOST || shell.files.changedSince(path, descriptor.opened);
    const inPlace = !lost && (write.mode === "append" || entry?.owner === write);
    write.content = inPlace
      ? concat(shell.files.read(path), added)
      : withMarks(changed(path, author), [...marksOf(write.content), ...marksOf(added)]);
    shell.files = shell.files.write(path, write.content, author, { owner: inPlace ? write : LOST });
  }
}
