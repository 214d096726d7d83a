// The ways that gh names a repository and a pull request, taken apart. Any part may be unknown.
import type { Hole, Value } from "@foreshell/analysis";
import { fromPieces, join, known, piecesOf, textOf } from "@foreshell/analysis/internal";

export interface Repository {
  readonly host: Value | undefined;
  /** `owner/name` */
  readonly repo: Value;
}

export interface PullRequestUrl extends Repository {
  readonly number: Value;
  /** The URL up to the number. */
  readonly address: Value;
}

const QUERY_OR_FRAGMENT = /[?#]/;

/** Divides a value where its known text has the separator. A hole stays whole, whatever it may hold. */
function split(value: Value, separator: string | RegExp): Value[] {
  const parts: Value[] = [];
  let current: (string | Hole)[] = [];
  for (const piece of piecesOf(value)) {
    const [first = "", ...others] = typeof piece === "string" ? piece.split(separator) : [piece];
    current.push(first);
    for (const other of others) {
      parts.push(fromPieces(current));
      current = [other];
    }
  }
  return [...parts, fromPieces(current)];
}

export function segmentsOf(path: Value): Value[] {
  return split(path, "/");
}

export function pathOf(segments: readonly Value[]): Value {
  return join(segments, known("/"));
}

/** The segments after `https://`, if it starts so. */
function afterScheme(url: Value): Value[] | undefined {
  const [scheme, empty, ...rest] = segmentsOf(url);
  const isWeb = textOf(scheme) === "https:" || textOf(scheme) === "http:";
  return isWeb && textOf(empty) === "" ? rest : undefined;
}

/** `owner/name`, `host/owner/name` or `https://host/owner/name` */
export function readRepository(value: Value): Repository {
  const segments = afterScheme(value) ?? segmentsOf(value);
  return { host: segments.length === 3 ? segments[0] : undefined, repo: pathOf(segments.slice(-2)) };
}

/** `https://github.com/owner/name/pull/7`, with anything after it. */
export function readPullRequestUrl(url: Value): PullRequestUrl | undefined {
  const [host, owner, name, kind, last] = afterScheme(url) ?? [];
  const [number] = last ? split(last, QUERY_OR_FRAGMENT) : [];
  if (!host || !owner || !name || !number || textOf(kind) !== "pull") return undefined;
  if ([host, owner, name, number].some((part) => textOf(part) === "")) return undefined;
  const scheme = segmentsOf(url).slice(0, 2);
  const address = pathOf([...scheme, host, owner, name, known("pull"), number]);
  return { host, repo: pathOf([owner, name]), number, address };
}

const NUMBER = /^#?(\d+)$/;

/** The digits of `7` or `#7`. */
export function numberIn(selector: Value | undefined): string | undefined {
  return NUMBER.exec(textOf(selector) ?? "")?.[1];
}
