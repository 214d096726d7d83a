// The commands that merge a pull request, and those that check where it went.
import { parseOptions, type Invocation, type Value } from "@foreshell/analysis";
import { keyOf, textOf } from "@foreshell/analysis/internal";
import { readGh } from "../../programs/gh.js";
import { readGit } from "../../programs/git.js";
import { toolsOf } from "../../programs/runners.js";

export interface Merge {
  /** A number, URL or branch, when it is known. */
  readonly pull: string | undefined;
  readonly repo: string | undefined;
}

export type LandingCheck =
  | { readonly kind: "verify-merge"; readonly pull: string | undefined }
  | { readonly kind: "ancestor"; readonly target: string | undefined }
  | { readonly kind: "contains" };

export function mergeOf(call: Invocation): Merge | undefined {
  if (call.program !== "gh") return undefined;
  const { command, options, repo, request } = readGh(call);
  if (options.has("--help", "-h")) return undefined;
  if (command === "pr merge") {
    const isOn = (name: string): boolean => options.has(name) && textOf(options.last(name)) !== "false";
    return isOn("--auto") || isOn("--disable-auto")
      ? undefined
      : { pull: textOf(options.operands[0]), repo: textOf(repo) };
  }
  const path = request && textOf(request.method) === "PUT" ? keyOf(request.path) : "";
  const [, name, number] = /^repos\/([^/]+(?:\/[^/]+)?)\/pulls\/([^/]+)\/merge\/?$/.exec(path) ?? [];
  if (name === undefined || number === undefined) return undefined;
  return { pull: /^\d+$/.test(number) ? number : undefined, repo: /^[\w./-]+$/.test(name) ? name : undefined };
}

/** The number in `12`, `#12` or a pull request's URL. */
export function numberOf(pull: string | undefined): string | undefined {
  return /(?:^#?|\/pull\/)(\d+)(?:$|[/?#])/.exec(pull ?? "")?.[1];
}

function verifyMergeWords({ program, argv }: Invocation): readonly Value[] | undefined {
  const tools = program === "node" ? toolsOf("npx", argv) : toolsOf(program ?? "", argv);
  const tool = tools.find((each) => each.program === "foreshell" || each.program === "foreshell.cjs");
  return textOf(tool?.words[0]) === "verify-merge" ? tool?.words.slice(1) : undefined;
}

export function landingCheckOf(call: Invocation): LandingCheck | undefined {
  if (call.program === "git") {
    const { command, options } = readGit(call);
    if (command === "merge-base" && options.has("--is-ancestor"))
      return { kind: "ancestor", target: textOf(options.operands[1]) };
    return command === "branch" && options.has("--contains") && options.has("-r", "-a")
      ? { kind: "contains" }
      : undefined;
  }
  const words = verifyMergeWords(call);
  const options = words && parseOptions(words, { values: ["-R --repo", "--trunk"], flags: ["-h --help"] });
  return options && !options.has("--help") ? { kind: "verify-merge", pull: textOf(options.operands[0]) } : undefined;
}
