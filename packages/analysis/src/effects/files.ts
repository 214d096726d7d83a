// Reading, writing, making and removing files: the effect is listed, and the shell's files follow.
import type { Call } from "../execution/frame.js";
import { absolutePath } from "../paths/alternatives.js";
import { below, oneOf, type Action, type Touch } from "../programs/actions.js";
import { descriptorAt } from "../state/descriptors.js";
import { descriptorNamed, pipeNamed, send } from "../state/streams.js";
import type { KnownValue, Value } from "../types.js";
import { pathFrom, resolvePath } from "../values/path.js";
import { computed, concat, EMPTY, known, splits, textOf, unknown } from "../values/value.js";
import { outputOf, print } from "./opaque.js";
import { causeOf, isStream, recordEffect, recordWrite } from "./record.js";

type Named<Kind extends Action["do"]> = Extract<Action, { do: Kind }>;

/** The folders above a directory together are as long as its square. */
const LONGEST_SEARCHED = 400;

/** Where the top of a directory's checkout may be: the directory itself, or a folder above it, up to a known top. */
function topsAbove(directory: string, { frame }: Call): Value[] {
  const folders: Value[] = [];
  for (let end = directory.length; end > 1; end = directory.lastIndexOf("/", end - 1)) {
    const folder = directory.slice(0, end);
    folders.push(known(folder));
    if (folder === frame.run.checkout) return folders;
  }
  return [...folders, known("/")];
}

function belowEachTop(from: string, path: KnownValue, call: Call): readonly Value[] {
  const { run } = call.frame;
  if (run.lastInCheckout?.from !== from || run.lastInCheckout.path !== path.text)
    run.lastInCheckout = { from, path: path.text, places: topsAbove(from, call).map((top) => absolutePath(top, path)) };
  return run.lastInCheckout.places;
}

/** The file, or whatever is below the directory, now holds something that this program decided. */
export function forgetFile(name: Value, { shell, invocation }: Call): void {
  shell.files = shell.files.change(resolvePath(shell.cwd, name), { writer: invocation });
}

/** The name now means no file. */
export function markRemoved(name: Value, recursive: boolean, { shell, invocation }: Call): void {
  shell.files = shell.files.remove(resolvePath(shell.cwd, name), { writer: invocation }, recursive);
}

/** `sort -o /dev/stderr` prints. */
function writeToStream(name: Value, call: Call): void {
  const { shell } = call;
  const key = pipeNamed(shell, name);
  const number = descriptorNamed(resolvePath(shell.cwd, name));
  const author = { writer: call.invocation };
  if (key !== undefined) send(shell, { kind: "pipe", key }, outputOf(call), author);
  else if (number !== undefined) send(shell, descriptorAt(shell.descriptors, number), outputOf(call), author);
}

/** `name` is the action's path, as seen from the shell's directory. With `fromCheckout` it is from `inCheckout`. */
export function touch(action: Touch, call: Call, name = action.path): void {
  const { shell, invocation } = call;
  const { do: op, inside, recursive, internal, fromCheckout, surely } = action;
  if (op === "read" && textOf(name) === "-") return;
  const effect = recordEffect(op, name, action, causeOf(call));
  if (op === "read" || op === "attributes" || internal) return;
  if (op === "write" && !effect && isStream(name, absolutePath(shell.cwd, name), shell))
    return writeToStream(name, call);

  if (fromCheckout) shell.files = shell.files.changeAnything({ writer: invocation });
  else if (surely && !inside) markRemoved(name, recursive === true || splits(name), call);
  else forgetFile(name, call);
  if (!effect?.path) return;
  const path = inside ? below(effect.path) : effect.path;
  recordWrite(path, op, op === "remove" ? EMPTY : shell.files.read(resolvePath(shell.cwd, inside ? path : name)), call);
}

export function make({ path: name, kind }: Named<"make">, call: Call): void {
  const { shell } = call;
  const author = { writer: call.invocation };
  const path = resolvePath(shell.cwd, name);
  const effect = recordEffect("write", name, {}, causeOf(call));
  if (kind === "directory") {
    shell.files = shell.files.markDirectory(path, author);
    return;
  }
  if (shell.files.kindOf(path) === "absent") shell.files = shell.files.write(path, EMPTY, author);
  if (effect?.path) recordWrite(effect.path, "write", shell.files.read(path), call);
}

export function link({ path, inside }: Named<"link">, call: Call): void {
  const { shell, frame } = call;
  shell.files = shell.files.link();
  const listed = frame.run.effects.length;
  touch({ do: "write", path, inside }, call);
  const effect = frame.run.effects[listed];
  if (effect) frame.run.links.push({ ...effect, recursive: true });
}

export function makeTemporary({ kind }: Named<"temporary">, call: Call): void {
  const { shell, invocation } = call;
  const name = unknown({ kind: "temporary" });
  const path = resolvePath(shell.cwd, name);
  const author = { writer: invocation };
  if (kind === "directory") shell.files = shell.files.markDirectory(path, author);
  else shell.files = shell.files.write(path, EMPTY, author, kind === "absent" ? { kind } : {});
  if (kind !== "absent") recordEffect("write", name, {}, causeOf(call));
  print(call, concat(name, known("\n")));
}

/** A path that starts at the top of the checkout, as an absolute one. */
export function inCheckout(path: Value, directory: Value | undefined, call: Call): Value {
  const { cwd } = call.shell;
  const from = directory ? resolvePath(cwd, directory).value : cwd;
  if (!from.known || from.text.length > LONGEST_SEARCHED)
    return absolutePath(cwd, pathFrom(computed("finding the top of the checkout", from), path));
  if (!path.known || path.text.startsWith("/"))
    return absolutePath(cwd, pathFrom(oneOf(topsAbove(from.text, call)), path));
  const places = belowEachTop(from.text, path, call);
  return places.length === 1 ? (places[0] as Value) : oneOf(places);
}
