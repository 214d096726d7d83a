// The text that an invocation of git or gh publishes for people to read.
import type { Invocation, Value } from "@foreshell/analysis";
import { known, readingOf, textOf, type Reading } from "@foreshell/analysis/internal";
import { readGh, type GhRequest } from "../gh.js";

export interface Published {
  /** For a message: "commit message", "title". */
  readonly name: string;
  readonly text: Value;
  /** How it is given: as an argument, in a file or on stdin, or somewhere inside a JSON document. */
  readonly form: "argument" | "file" | "json";
  /** What stands before the name of a file to give the same text from that file, if anything can: "--body-file ". */
  readonly fromFile: string | undefined;
}

const PROSE_FIELD = /(?:^|[[_])(body|title|message|description)\]?$/;

function contentOf(file: Value, call: Invocation): Value {
  return textOf(file) === "-" ? (call.stdin ?? known("")) : call.readFile(file);
}

function fromOptions({ line: { options }, publishes }: Reading, call: Invocation): Published[] {
  const found: Published[] = [];
  for (const { option, name, fileOption } of publishes) {
    const fromFile = fileOption && `${fileOption} `;
    for (const text of options.all(option)) found.push({ name, text, form: "argument", fromFile });
    for (const file of fileOption ? options.all(fileOption) : [])
      found.push({ name, text: contentOf(file, call), form: "file", fromFile });
  }
  return found;
}

function fromRequest({ method, fields, input }: GhRequest, call: Invocation): Published[] {
  if (textOf(method) === "GET") return [];
  const found = fields.flatMap(({ name: field = "", value, file }): Published[] => {
    const name = PROSE_FIELD.exec(field)?.[1];
    if (name === undefined) return [];
    return [
      { name, text: file ? contentOf(file, call) : value, form: file ? "file" : "argument", fromFile: `-F ${field}=@` },
    ];
  });
  return input
    ? [...found, { name: "request", text: contentOf(input, call), form: "json", fromFile: "--input " }]
    : found;
}

export function publishedBy(call: Invocation): Published[] {
  const request = call.program === "gh" ? readGh(call).request : undefined;
  if (request) return fromRequest(request, call);
  const reading = readingOf(call);
  return reading ? fromOptions(reading, call) : [];
}
