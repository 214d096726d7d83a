// The request that `gh api` makes.
import type { ParsedOptions } from "../../options.js";
import type { Hole, Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { dropPrefix, fromPieces, known, knownPrefix, piecesOf, textOf } from "../../values/value.js";

// `readGh` hands these to users, and its types say what each field holds.
interface GhField {
  readonly name: string | undefined;
  readonly value: Value;
  readonly typed: boolean;
  readonly file: Value | undefined;
}

interface GhRequest {
  readonly method: Value;
  readonly path: Value;
  readonly fields: readonly GhField[];
  readonly input: Value | undefined;
}

/** `{owner}`, or the older `:owner`. */
const PLACEHOLDER = /\{(owner|repo)\}|:(owner|repo)\b/g;
/** What stands before the path: `/`, `https://api.github.com/`, `https://host/api/v3/`. */
const BEFORE_PATH = /^(?:https?:\/\/(?:api\.)?([^/]+)(?:\/api\/v3)?)?\/?/i;

function readField(word: Value, typed: boolean): GhField {
  const start = knownPrefix(word);
  const equals = start.indexOf("=");
  if (equals < 0) return { name: textOf(word), value: word, typed, file: undefined };
  const value = dropPrefix(word, equals + 1);
  const file = typed && start[equals + 1] === "@" ? dropPrefix(value, 1) : undefined;
  return { name: start.slice(0, equals), value, typed, file };
}

export function fieldsOf(options: ParsedOptions): GhField[] {
  return [
    ...options.all("--raw-field").map((word) => readField(unglobbed(word), false)),
    ...options.all("--field").map((word) => readField(unglobbed(word), true)),
  ];
}

function readPath(endpoint: Value, repo: Value | undefined): Value {
  const [name, owner] = textOf(repo)?.split("/").reverse() ?? [];
  const fill = (text: string): string =>
    text.replace(PLACEHOLDER, (_, braced?: string, bare?: string) => {
      const part = braced ?? bare;
      return owner && name ? (part === "owner" ? owner : name) : `{${part}}`;
    });
  const pieces: (string | Hole)[] = [];
  for (const piece of piecesOf(endpoint)) {
    const end = typeof piece === "string" ? piece.search(/[?#]/) : -1;
    pieces.push(typeof piece === "string" ? fill(end < 0 ? piece : piece.slice(0, end)) : piece);
    if (end >= 0) break;
  }
  return fromPieces(pieces);
}

/** `host` is set when the endpoint is a full URL. */
export function readRequest(
  options: ParsedOptions,
  repo: Value | undefined,
): { request: GhRequest; host: Value | undefined } {
  const endpoint = unglobbed(options.operands[0] ?? known(""));
  const [start = "", host] = BEFORE_PATH.exec(knownPrefix(endpoint)) ?? [];
  const fields = fieldsOf(options);
  const input = textOf(options.last("--input")) === "" ? undefined : options.last("--input");
  const method = options.last("--method") ?? known(fields.length > 0 || input ? "POST" : "GET");
  const path = readPath(dropPrefix(endpoint, start.length), repo);
  return {
    request: { method: method.known ? known(method.text.toUpperCase()) : method, path, fields, input },
    host: host === undefined ? undefined : known(host),
  };
}
