// The text that an invocation of git or gh publishes for people to read.
import type { Invocation, ParsedOptions, Value } from "@foreshell/analysis";
import { known, textOf } from "@foreshell/analysis/internal";
import { readGh } from "../../programs/gh.js";
import type { GhRequest } from "../../programs/gh-api.js";
import { readGit } from "../../programs/git.js";

export interface Published {
  /** For a message: "commit message", "title". */
  readonly name: string;
  readonly text: Value;
  /** How it is given: as an argument, in a file or on stdin, or somewhere inside a JSON document. */
  readonly form: "argument" | "file" | "json";
  /** What stands before the name of a file to give the same text from that file, if anything can: "--body-file ". */
  readonly fromFile: string | undefined;
}

type Row = readonly [option: string, name: string, fileOption?: string];

const GH: readonly Row[] = [
  ["--title", "title"],
  ["--subject", "commit subject"],
  ["--body", "body", "--body-file"],
  ["--notes", "release notes", "--notes-file"],
  ["--comment", "comment"],
];

const GIT: Readonly<Record<string, Row>> = {
  commit: ["--message", "commit message", "--file"],
  merge: ["--message", "commit message", "--file"],
  tag: ["--message", "tag message", "--file"],
  notes: ["--message", "note", "--file"],
};

const PROSE_FIELD = /(?:^|[[_])(body|title|message|description)\]?$/;

function contentOf(file: Value, call: Invocation): Value {
  return textOf(file) === "-" ? (call.stdin ?? known("")) : call.readFile(file);
}

function fromOptions(options: ParsedOptions, rows: readonly Row[], call: Invocation): Published[] {
  if (options.has("--help")) return [];
  const found: Published[] = [];
  for (const [option, name, fileOption] of rows) {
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
  if (call.program === "gh") {
    const { options, request } = readGh(call);
    return request ? fromRequest(request, call) : fromOptions(options, GH, call);
  }
  if (call.program !== "git") return [];
  const { command = "", options } = readGit(call);
  return Object.hasOwn(GIT, command) ? fromOptions(options, [GIT[command] as Row], call) : [];
}
