// The calls of the REST API that make the changes of a `gh pr edit`.
import type { ParsedOptions, Value } from "@foreshell/analysis";
import { fromPieces, known, piecesOf, textOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import type { GhCommand } from "../../shared/gh.js";
import { numberIn, readPullRequestUrl, readRepository } from "../../shared/github.js";
import { remedy, spell } from "../../shared/wording.js";

/** For each option that takes a list: the method, the endpoint and the field of the call that does the same. */
const LISTS = [
  ["--add-label", "POST", "issues/N/labels", "labels[]"],
  ["--add-assignee", "POST", "issues/N/assignees", "assignees[]"],
  ["--remove-assignee", "DELETE", "issues/N/assignees", "assignees[]"],
  ["--add-reviewer", "POST", "pulls/N/requested_reviewers", "reviewers[]"],
  ["--remove-reviewer", "DELETE", "pulls/N/requested_reviewers", "reviewers[]"],
] as const;
/** A field that stands in for text which cannot be spelt: `-F body=@body.txt`. */
const TEXT_FILE = /-F (\w+)=@\1\.txt/;
const PLACEHOLDER = /[=/](NAME|TITLE|MILESTONE_NUMBER)\b/;
const LONGEST_FIELD = 1500;
/** Half of a character, which `encodeURIComponent` rejects. */
const LONE_SURROGATE = /\p{Surrogate}/gu;

function field(flag: string, start: string, value: Value): string | undefined {
  const word = value.known ? quote(start + value.text) : spell([fromPieces([start, ...piecesOf(value)])]);
  return word && word.length < LONGEST_FIELD ? `${flag} ${word}` : undefined;
}

function itemsOf(options: ParsedOptions, option: string): Value[] {
  return options.all(option).flatMap<Value>((list) => (list.known ? list.text.split(",").map(known) : list));
}

function patchFields(options: ParsedOptions): string[] {
  const file = options.last("--body-file");
  const fields = ["title", "body", "base"].flatMap((name) => {
    const value = options.last(`--${name}`);
    return value ? (field("-f", `${name}=`, value) ?? `-F ${name}=@${name}.txt`) : [];
  });
  return file ? [...fields, field("-F", "body=@", file) ?? "-F body=@body.txt"] : fields;
}

export interface Replacement {
  readonly calls: readonly string[];
  /** What is left to do by hand. Without any, the calls do all that the command did. */
  readonly notes: readonly string[];
}

export function replacement({ options, repo }: GhCommand): Replacement {
  const selector = options.operands[0];
  const url = selector?.known ? readPullRequestUrl(selector) : undefined;
  const number = numberIn(url?.number ?? selector);
  const repository = url ?? (repo?.known ? readRepository(repo) : undefined);
  const host = textOf(repository?.host);
  const base = `repos/${textOf(repository?.repo) ?? "{owner}/{repo}"}`;
  const api = (method: string, endpoint: string, fields: readonly string[]): string => {
    const hostname = host && host !== "github.com" ? ["--hostname", host] : [];
    const words = ["gh", "api", ...hostname, "-X", method, `${base}/${endpoint.replace("N", number ?? "NUMBER")}`];
    return [spell(words.map(known)), ...fields].join(" ");
  };

  const patch = patchFields(options);
  const calls = patch.length > 0 ? [api("PATCH", "pulls/N", patch)] : [];
  for (const [option, method, endpoint, name] of LISTS) {
    const fields = itemsOf(options, option).map((item) => {
      const team = name === "reviewers[]" ? textOf(item)?.split("/")[1] : undefined;
      return (
        (team ? field("-f", "team_reviewers[]=", known(team)) : field("-f", `${name}=`, item)) ?? `-f '${name}=NAME'`
      );
    });
    if (fields.length > 0) calls.push(api(method, endpoint, fields));
  }
  for (const label of itemsOf(options, "--remove-label")) {
    const name = textOf(label)?.replace(LONE_SURROGATE, "") ?? "NAME";
    calls.push(api("DELETE", `issues/N/labels/${encodeURIComponent(name)}`, []));
  }
  if (options.has("--milestone", "--remove-milestone")) {
    calls.push(api("PATCH", "issues/N", [`-F milestone=${options.has("--milestone") ? "MILESTONE_NUMBER" : "null"}`]));
  }
  if (calls.length === 0) calls.push(api("PATCH", "pulls/N", ["-f title=TITLE"]));

  const notes: string[] = [];
  if (calls.some((call) => TEXT_FILE.test(call))) notes.push("Write the text to that .txt file first.");
  if (calls.some((call) => PLACEHOLDER.test(call))) notes.push("Fill in the word in capitals.");
  if (repo && !repository) notes.push("Put the repository in place of {owner}/{repo}.");
  if (options.has("--add-project", "--remove-project"))
    notes.push("For projects, use gh project item-add or item-delete.");
  const view = [
    known("gh"),
    known("pr"),
    known("view"),
    ...(selector ? [selector] : []),
    ...(repo ? [known("-R"), repo] : []),
  ];
  if (number === undefined)
    notes.push(remedy("NUMBER is what this prints:", `${spell(view) ?? "gh pr view"} --json number --jq .number`));
  return { calls, notes };
}
