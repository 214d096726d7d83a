// The files that curl's options name within their values: `-d @body.json`, `-F "a=<b.txt;type=text/plain"`.
import type { ParsedOption } from "../../options.js";
import type { Value } from "../../types.js";
import { computed, dropPrefix, knownPrefix, textOf } from "../../values/value.js";
import { read, UNKNOWN, write, type Action } from "../actions.js";
import { HOLE, Marked } from "../text/marked.js";
import { startsUnknown } from "./urls.js";

/** In a form's value these quote a name, list several, or name a file of headers. */
const RARE_FORM_SYNTAX = /^[@<]\s*"|^@[^;]*,|;\s*headers=\s*[@<]/;
/** `-T "{a,b}"` and `-T "img[1-9].png"` are expanded by curl. */
export const CURL_GLOB = /[{[]/;

function mayName(word: Value): Action[] {
  return [read(computed("curl", word))];
}

function afterAt(value: Value): Action[] {
  if (knownPrefix(value).startsWith("@")) return [read(dropPrefix(value, 1))];
  return startsUnknown(value) ? mayName(value) : [];
}

/** `name@file` and `@file`. With a `=` anywhere it is text. */
function encoded(value: Value): Action[] {
  const marked = new Marked(value);
  if (marked.text.includes("=")) return [];
  const at = marked.text.indexOf("@");
  if (at >= 0) return [read(marked.slice(at + 1))];
  return value.known ? [] : mayName(value);
}

function formField(value: Value): Action[] {
  const marked = new Marked(value);
  const from = marked.text.indexOf("=") + 1;
  const content = marked.text.slice(from);
  if (RARE_FORM_SYNTAX.test(content)) return [UNKNOWN];
  if (content.startsWith(HOLE) || (from === 0 && !value.known)) return mayName(value);
  if (!content.startsWith("@") && !content.startsWith("<")) return [];
  const end = marked.text.indexOf(";", from);
  return [read(marked.slice(from + 1, end < 0 ? undefined : end))];
}

/** `-E file:password` */
function certificate(value: Value): Action[] {
  const marked = new Marked(value);
  const colon = marked.text.indexOf(":");
  return [read(colon < 0 ? value : marked.slice(0, colon))];
}

/** `%output{file}` sends what follows to a file, and a format from a file may hold one. */
function format(value: Value): Action[] {
  const files = afterAt(value);
  return files.length > 0 || new Marked(value).text.includes("%output{") ? [...files, UNKNOWN] : [];
}

export function filesOfCurlOption({ name, value }: ParsedOption): Action[] {
  if (!value || textOf(value) === "") return [];
  switch (name) {
    case "--data":
    case "--data-ascii":
    case "--data-binary":
    case "--json":
    case "--header":
    case "--proxy-header":
      return afterAt(value);
    case "--data-urlencode":
    case "--url-query":
      return encoded(value);
    case "--form":
      return formField(value);
    case "--cookie":
      return new Marked(value).text.includes("=") ? [] : [read(value)];
    case "--upload-file":
      if (textOf(value) === ".") return [];
      return CURL_GLOB.test(new Marked(value).text) ? mayName(value) : [read(value)];
    case "--cert":
    case "--proxy-cert":
      return certificate(value);
    case "--capath":
    case "--proxy-capath":
      return [read(value, { inside: true })];
    case "--pinnedpubkey":
    case "--proxy-pinnedpubkey":
      return knownPrefix(value).startsWith("sha256//") ? [] : [read(value)];
    case "--alt-svc":
    case "--hsts":
    case "--ssl-sessions":
      return [read(value), write(value)];
    case "--write-out":
      return format(value);
    case "--url":
      return knownPrefix(value).startsWith("@") ? [...afterAt(value), UNKNOWN] : [];
    default:
      return [];
  }
}
