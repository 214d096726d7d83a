// The programs that copy, move, make and remove files.
import { attempt } from "../builtins/directory.js";
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { parseOptions, type OptionSpec, type ParsedOptions } from "../options.js";
import { changed } from "../state/files.js";
import { descriptorNamed, readFile } from "../state/streams.js";
import type { Value } from "../types.js";
import { baseName, resolvePath, type Path } from "../values/path.js";
import { concat, EMPTY, known, splits, textOf, unknown } from "../values/value.js";
import { print, runOpaque } from "./opaque.js";

const COPY: OptionSpec = {
  flags: ["-f --force", "-v --verbose", "-p", "-R -r --recursive", "-a --archive"],
  values: ["-t --target-directory", "-S --suffix"],
};
const REMOVE: OptionSpec = { flags: ["-f --force", "-v --verbose", "-R -r --recursive", "-d --dir"] };
const MAKE: OptionSpec = { values: ["-m --mode", "-d --date", "-r --reference", "-t"] };
const TEMPORARY: OptionSpec = { flags: ["-d --directory", "-u --dry-run"], values: ["-p", "--suffix"] };

function record(call: Call, path: Path, mode: "write" | "remove", content: Value): void {
  const { invocation, frame } = call;
  if (!frame.remote)
    frame.run.writes.push({ path: path.value, mode, content, writer: invocation, span: invocation.span });
}

/** The file, or whatever is below the directory, now holds something that this program decided. */
export function overwrite(call: Call, name: Value): void {
  const { shell, invocation } = call;
  const path = resolvePath(shell.cwd, name);
  shell.files = shell.files.change(path, { writer: invocation });
  record(call, path, "write", shell.files.read(path));
}

function remove(call: Call, path: Path, recursive: boolean): void {
  const { shell } = call;
  const author = { writer: call.invocation };
  if (recursive && shell.files.kindOf(path) !== "file") shell.files = shell.files.change(path, author);
  shell.files = shell.files.write(path, changed(path, author), author, { replaces: true, kind: "absent" });
  record(call, path, "remove", EMPTY);
}

function finish(call: Call, options: ParsedOptions): void {
  runOpaque(call, { ignoresInput: !options.has("-i"), silent: !options.has("-v", "--verbose") });
}

function isPlain(options: ParsedOptions): boolean {
  return options.options.every(({ recognized, name }) => recognized && name !== "--suffix");
}

function isDirectory(name: Value, path: Path, { shell }: Call): boolean {
  const above = shell.cwd.known && `${shell.cwd.text}/`.startsWith(`${path.key}/`);
  return (
    above ||
    path.key === "/tmp" ||
    /^\.{0,2}$/.test(baseName(name) ?? "name") ||
    shell.files.kindOf(path) === "directory"
  );
}

function transfer(call: Call, source: Value, target: Path, whole: boolean, listed: boolean): void {
  const { shell, name } = call;
  const author = { writer: call.invocation };
  const from = resolvePath(shell.cwd, source);
  const content = readFile(shell, source);
  const maybeDirectory = whole && shell.files.kindOf(from) !== "file";
  if (maybeDirectory) shell.files = shell.files.change(target, author);
  const kind = maybeDirectory || !listed ? "unsure" : undefined;
  shell.files = shell.files.write(target, content, author, { replaces: name === "mv", kind });
  if (listed) record(call, target, "write", content);
}

/** `cp` and `mv`. */
export function copy(call: Call): Outcome {
  const { shell, name } = call;
  const options = parseOptions(call.words, COPY);
  const stated = options.last("-t");
  const sources = stated ? options.operands : options.operands.slice(0, -1);
  const destination = stated ?? options.operands.at(-1);
  const target = destination && resolvePath(shell.cwd, destination);
  if (options.has("-l", "-s", "--link", "--symbolic-link")) return link(call);
  if (!destination || !target || sources.length === 0 || !isPlain(options) || descriptorNamed(target) !== undefined) {
    return runOpaque(call, { writesAnything: true });
  }
  const whole = name === "mv" || options.has("-r", "-a");
  return attempt(call, () => {
    const into = stated !== undefined || sources.length > 1 || isDirectory(destination, target, call);
    for (const source of sources) {
      const base = baseName(source);
      const inside = base && !/^\.+$/.test(base) ? resolvePath(target.value, known(base)) : undefined;
      const kind = shell.files.kindOf(target);
      if (!into && (kind === "file" || kind === "absent")) transfer(call, source, target, whole, true);
      else if (!inside || (splits(source) && sources.length > 1)) {
        overwrite(call, destination);
        if (!into && !splits(source)) transfer(call, source, target, whole, false);
      } else if (into) transfer(call, source, inside, whole, true);
      else {
        // `cp a b` writes b or b/a. Whichever of them is read later must be the one that it was; b is listed.
        const mayBeTree = whole && shell.files.kindOf(resolvePath(shell.cwd, source)) !== "file";
        if (!mayBeTree) transfer(call, source, inside, whole, false);
        transfer(call, source, target, whole, true);
      }
      if (name === "mv") remove(call, resolvePath(shell.cwd, source), true);
    }
    finish(call, options);
  });
}

export function link(call: Call): Outcome {
  call.shell.files = call.shell.files.link();
  return runOpaque(call, { writesAnything: true, ignoresInput: true });
}

export function rm(call: Call): Outcome {
  const options = parseOptions(call.words, REMOVE);
  return attempt(call, () => {
    for (const name of options.operands) {
      if (isPlain(options)) remove(call, resolvePath(call.shell.cwd, name), options.has("-r") || splits(name));
      else overwrite(call, name);
    }
    finish(call, options);
  });
}

/** `mkdir` and `touch`, which change no file's text. */
export function make(call: Call): Outcome {
  const { shell, name } = call;
  const options = parseOptions(call.words, MAKE);
  const author = { writer: call.invocation };
  for (const operand of options.operands) {
    const path = resolvePath(shell.cwd, operand);
    if (name === "mkdir") shell.files = shell.files.markDirectory(path, author);
    else if (shell.files.kindOf(path) === "absent" && !options.has("-c"))
      shell.files = shell.files.write(path, EMPTY, author);
    if (name === "touch" && textOf(operand) !== "-" && !options.has("-c"))
      record(call, path, "write", shell.files.read(path));
  }
  finish(call, options);
  return acted(shell, call.frame);
}

export function mktemp(call: Call): Outcome {
  const { shell, frame, invocation } = call;
  const options = parseOptions(call.words, TEMPORARY);
  const name = unknown({ kind: "temporary" });
  const path = resolvePath(shell.cwd, name);
  const author = { writer: invocation };
  if (options.has("-d")) shell.files = shell.files.markDirectory(path, author);
  else shell.files = shell.files.write(path, EMPTY, author, options.has("-u") ? { kind: "absent" } : {});
  print(call, concat(name, known("\n")));
  return acted(shell, frame);
}
