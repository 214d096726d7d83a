// Whether effects cover what was observed. It is written apart from `within` and `mayMatch`, and holds them to it.
import { posix } from "node:path";
import { mayMatch, showValue, within, type Effect, type Value } from "@foreshell/analysis";
import { OUTSIDE, PROJECT, TREE } from "./fixture.js";
import type { Observation, Run } from "./sandbox.js";

/** A file that is written gets new attributes with it. */
const COVERING_OPS = {
  read: ["read"],
  update: ["read", "write"],
  write: ["write"],
  remove: ["remove"],
  attributes: ["attributes", "write"],
};
const GIT_RECORDS = /\/\.git(\/|$)|\/\.gitconfig$/;
const FOLDERS = ["/", TREE, PROJECT, OUTSIDE, `${PROJECT}/src`, `${PROJECT}/src/deep`, `${PROJECT}/docs`];
const GLOB_TOKEN = /\[[!^]?[^/][^\]/]*\]|[^]/g;
const ANYTHING = "\0";

// A path becomes a regular expression that still has its slashes and dots, so that `..` can be folded away first.
const literal = (text: string) => text.replace(/[$()*+?[\\\]^{|}]/g, "\\$&");
const IN_NAME = "[^\\x2f]";
const ANY_FOLDERS = "<folders>";

function sourceOfGlob(pattern: string, dotFiles: boolean, startsName: boolean): string {
  const sourceOfToken = (token: string) => {
    if (token === "*") return `${IN_NAME}*`;
    if (token === "?") return IN_NAME;
    return token.length > 1 ? `(?:${token.replace(/^\[!/, "[^")}|${literal(token)})` : literal(token);
  };
  const names = pattern.split("/").map((name, at) => {
    if (name === "**") return ANY_FOLDERS;
    const skipsDot = !dotFiles && (at > 0 || startsName) && /^[*?[]/.test(name);
    return (skipsDot ? "(?!\\x2e)" : "") + name.replace(GLOB_TOKEN, sourceOfToken);
  });
  return names.join("/");
}

function sourcesOf(value: Value): string[] {
  if (value.known) return [literal(value.text)];
  let sources = [""];
  for (const piece of value.pieces) {
    const after = (start: string): string[] => {
      if (typeof piece === "string") return [literal(piece)];
      if (piece.kind === "glob") return [sourceOfGlob(piece.pattern, piece.dotFiles === true, start.endsWith("/"))];
      if (piece.kind === "branches") return piece.options.flatMap(sourcesOf);
      if (piece.kind === "loop" && piece.oneOfInputs) return piece.inputs.flatMap(sourcesOf);
      // What `mktemp` makes by default lies outside the tree.
      return [piece.kind === "temporary" ? "/temporary" : ANYTHING];
    };
    sources = sources.flatMap((start) => after(start).map((end) => start + end));
  }
  return sources;
}

function reaches({ path, inside, recursive }: Effect, file: string): boolean {
  const rest = inside ? "/.+" : recursive ? "(?:/.+)?" : "";
  return sourcesOf(path).some((source) => {
    const folded = posix.normalize(source).replace(/\/$/, "").replaceAll(".", "\\.");
    const whole = folded.replaceAll(`/${ANY_FOLDERS}`, "(?:/[^/]+)*").replaceAll(ANYTHING, ".*");
    return new RegExp(`^${whole}${rest}$`, "su").test(file);
  });
}

const isAtOrBelow = (path: string, folder: string) => folder === "/" || `${path}/`.startsWith(`${folder}/`);

/** The analysis does not look at the disk, so an effect on a link that was there stands for its target. */
function namesOf(path: string, links: Run["links"]): string[] {
  const leadingThere = Object.entries(links).filter(([, target]) => isAtOrBelow(path, target));
  return [path, ...leadingThere.map(([link, target]) => link + path.slice(target.length))];
}

function disagreements(effect: Effect, path: string): string[] {
  const asGlob = path.replace(/[*?[{]/g, "[$&]");
  const faults = mayMatch(effect, asGlob) ? [] : [`mayMatch is false for ${path}`];
  for (const folder of [...FOLDERS, posix.dirname(path), path]) {
    const wrong = isAtOrBelow(path, folder) ? "no" : "yes";
    if (within(effect, folder) === wrong) faults.push(`within ${folder} is "${wrong}", though it reaches ${path}`);
  }
  return faults;
}

/** Writing `a/b/c` implies the folders that are made on the way there, as by `mkdir -p`. */
function leadsToWrite({ newFolder, path }: Observation, effects: readonly Effect[], run: Run): boolean {
  if (!newFolder) return false;
  const writes = effects.filter(({ op }) => op === "write");
  const below = run.observed.filter((other) => other.path.startsWith(`${path}/`));
  return writes.some(
    (effect) => showValue(effect.path).startsWith(`${path}/`) || below.some((other) => reaches(effect, other.path)),
  );
}

/** Git removes a folder that it has emptied, and to write its records is also to drop some of them. */
function isTidying({ op, path }: Observation, effects: readonly Effect[], run: Run): boolean {
  if (op !== "remove") return false;
  const gits = effects.filter(({ by }) => by?.program === "git");
  if (path.includes("/.git/")) return gits.some((effect) => effect.op === "write" && reaches(effect, path));
  const below = run.observed.filter((other) => other.op === "remove" && other.path.startsWith(`${path}/`));
  return below.some((other) => gits.some((effect) => effect.op === "remove" && reaches(effect, other.path)));
}

function show({ op, path, inside, recursive }: Effect): string {
  return [op, inside && "inside", recursive && "all of", path && showValue(path)].filter(Boolean).join(" ");
}

/** What the run did that the effects do not cover, and where `within` or `mayMatch` is wrong. */
export function faultsOf(run: Run, effects: readonly Effect[], opens: readonly RegExp[] = []): string[] {
  if (effects.some(({ op }) => op === "unknown")) return [];
  const faults = run.connected && !effects.some(({ op }) => op === "network") ? ["hidden network"] : [];
  for (const observation of run.observed) {
    const { op, path } = observation;
    const onlyOpened = op === "read" || op === "update";
    if (onlyOpened && [GIT_RECORDS, ...opens].some((pattern) => pattern.test(path))) continue;
    const candidates = effects.filter((effect) => COVERING_OPS[op].includes(effect.op));
    const covers = namesOf(path, run.links).flatMap((name) =>
      candidates.filter((effect) => reaches(effect, name)).map((effect) => ({ effect, name })),
    );
    if (covers.length === 0 && !leadsToWrite(observation, effects, run) && !isTidying(observation, effects, run))
      faults.push(`hidden ${op} ${path}`);
    faults.push(...covers.flatMap(({ effect, name }) => disagreements(effect, name)));
  }
  const shown = effects.map(show).join(", ");
  return faults.map((fault) => `${run.line}  =>  ${fault}  [${shown}]`.replaceAll(`${PROJECT}/`, ""));
}
