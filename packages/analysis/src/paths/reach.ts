// Where an effect may reach.
import type { Effect, Value } from "../types.js";
import { ANY_NAME, MANY, overlap, shapeOfFolder, shapeOfGlob, shapesOf, type Name, type Shape } from "./shape.js";

/** The innermost `{a,b}` of a glob. */
const BRACES = /\{([^{}]*,[^{}]*)\}/;
const MOST_GLOBS = 1024;

function reachOf({ path, inside, recursive }: Effect): Shape[] {
  if (!path) return [];
  const rest: Shape = inside ? [ANY_NAME, MANY] : recursive ? [MANY] : [];
  return shapesOf(path).map((shape) => [...shape, ...rest]);
}

function textAt(shape: Shape, at: number): string | undefined {
  const name = shape[at];
  return name === MANY ? undefined : name?.text;
}

/**
 * Whether the effect is on the directory, an absolute path, or on things below it: "yes" if all that it may reach is,
 * and "no" if nothing is. `rm -r /` is "maybe" for any other directory, and so is the effect `unknown`.
 */
export function within(effect: Effect, directory: string | undefined): "yes" | "no" | "maybe" {
  if (effect.op === "network") return "no";
  if (!effect.path || !directory?.startsWith("/")) return "maybe";
  const folder = shapeOfFolder(directory);
  const shapes = reachOf(effect);
  if (shapes.every((shape) => folder.every((name, at) => (name as Name).text === textAt(shape, at)))) return "yes";
  return shapes.some((shape) => overlap(shape, [...folder, MANY])) ? "maybe" : "no";
}

function withoutBraces(glob: string): string[] {
  const done: string[] = [];
  const pending = [glob];
  for (let next; (next = pending.pop()) !== undefined;) {
    if (done.length + pending.length > MOST_GLOBS) return ["**"];
    const match = BRACES.exec(next);
    if (!match) done.push(next);
    for (const option of match?.[1]?.split(",") ?? []) pending.push(next.replace(BRACES, () => option));
  }
  return done;
}

/**
 * Whether the effect may be on a path that the glob matches. The glob has `*`, `?`, `[…]`, `{a,b}` and `**`, and
 * matches at any depth unless it starts with a slash: ".env", "*.pem", "/etc/**".
 */
export function mayMatch(effect: Effect, glob: string): boolean {
  if (!effect.path) return effect.op === "unknown";
  const wanted = withoutBraces(glob).map(shapeOfGlob);
  return reachOf(effect).some((shape) => wanted.some((other) => overlap(shape, other)));
}

/** Whether the effect may be on an absolute path, for asking about many. */
export function reachTest(effect: Effect): (path: Value) => boolean {
  let shapes: Shape[] | undefined;
  return (path) => {
    const targets = shapesOf(path);
    return (shapes ??= reachOf(effect)).some((shape) => targets.some((target) => overlap(shape, target)));
  };
}

export function mayReach(effect: Effect, path: Value): boolean {
  return reachTest(effect)(path);
}

/** The one path that the effect is on, or else the deepest folder that it is known to lie in. */
export function placeOf(effect: Effect): { path: string | undefined; under: string | undefined } {
  const { path, inside } = effect;
  if (path?.known && !inside) return { path: path.text, under: undefined };
  const shapes = reachOf({ ...effect, recursive: undefined });
  const [first] = shapes;
  if (!first || shapes.some((shape) => shape[0] === MANY)) return { path: undefined, under: undefined };
  const folders: string[] = [];
  for (let text; (text = textAt(first, folders.length)) !== undefined; folders.push(text)) {
    const name = text;
    if (!shapes.every((shape) => shape.length > folders.length + 1 && textAt(shape, folders.length) === name)) break;
  }
  return { path: undefined, under: `/${folders.join("/")}` };
}
