// The commands that merge a pull request, and those that check where it went.
import type { Invocation, Value } from "@foreshell/analysis";
import { readingOf, textOf, withWords } from "@foreshell/analysis/internal";
import { isConfiguredMutation } from "../../shared/configured-mutations.js";
import { readGh } from "../../shared/gh.js";
import { readGit } from "../../shared/git.js";
import { numberIn, pathOf, segmentsOf } from "../../shared/github.js";

export interface Merge {
  /** A number, URL or branch, when it is known. */
  readonly pull: string | undefined;
  readonly repo: string | undefined;
  /** `gh pr merge` may only queue the pull request, and with `--auto` may leave it to wait. The API merges or fails. */
  readonly way: "api" | "command" | "auto";
}

export type LandingCheck =
  | { readonly kind: "verify-merge"; readonly pull: string | undefined }
  | { readonly kind: "ancestor"; readonly target: string | undefined }
  | { readonly kind: "contains" }
  /** One of the option `checks`, with the pull request if that takes one. */
  | { readonly kind: "configured"; readonly pull: string | undefined };

/** Stands for the pull request in an entry of `checks`. */
export const PLACEHOLDER = "{pr}";

const PLAIN_REPOSITORY = /^[\w./-]+$/;
/** `12`, `#12`, `https://github.com/acme/app/pull/12/files` */
const PULL_NUMBER = /(?:^#?|\/pull\/)(\d+)(?:$|[/?#])/;

/** `repos/acme/app/pulls/12/merge`. One hole may stand for both the owner and the name. */
function mergeAt(path: Value): Merge | undefined {
  const [root, ...segments] = segmentsOf(path).filter((segment) => textOf(segment) !== "");
  const [kind, number, action] = segments.splice(-3);
  const isMerge = textOf(root) === "repos" && textOf(kind) === "pulls" && textOf(action) === "merge";
  if (!isMerge || segments.length === 0 || segments.length > 2) return undefined;
  const repo = textOf(pathOf(segments)) ?? "";
  return { pull: numberIn(number), repo: PLAIN_REPOSITORY.test(repo) ? repo : undefined, way: "api" };
}

export function mergeOf(call: Invocation): Merge | undefined {
  if (call.program !== "gh") return undefined;
  const { command, options, repo, request } = readGh(call);
  if (options.has("--help", "-h")) return undefined;
  if (command === "pr merge") {
    const isOn = (name: string): boolean => options.has(name) && textOf(options.last(name)) !== "false";
    if (isOn("--disable-auto")) return undefined;
    return { pull: textOf(options.operands[0]), repo: textOf(repo), way: isOn("--auto") ? "auto" : "command" };
  }
  return request && textOf(request.method) === "PUT" ? mergeAt(request.path) : undefined;
}

/** The number in `12`, `#12` or a pull request's URL. */
export function numberOf(pull: string | undefined): string | undefined {
  return PULL_NUMBER.exec(pull ?? "")?.[1];
}

/** Foreshell's own check, run by name or as a script of node or of a package manager. */
function verifyMergeOf(call: Invocation): LandingCheck | undefined {
  const own = readingOf(call);
  const script = own?.delegations.at(-1);
  const line = (script ? readingOf(withWords(call, script)) : own)?.line;
  if (!line?.program.startsWith("foreshell") || line.command !== "verify-merge") return undefined;
  return line.options.has("--help") ? undefined : { kind: "verify-merge", pull: textOf(line.operands[0]) };
}

/** It is matched as an entry of `mutations` is, by the words other than the placeholder. */
function configuredCheckOf(call: Invocation, checks: readonly string[]): LandingCheck | undefined {
  for (const check of checks) {
    const words = check.trim().split(/\s+/);
    const fixed = words.filter((word) => word !== "--" && !word.includes(PLACEHOLDER));
    if (!isConfiguredMutation(call, [fixed.join(" ")])) continue;
    const given = call.argv.map(textOf).filter((word) => word !== undefined && !fixed.includes(word));
    const pull = check.includes(PLACEHOLDER) ? given.find((word) => numberOf(word) !== undefined) : undefined;
    return { kind: "configured", pull };
  }
  return undefined;
}

export function landingCheckOf(call: Invocation, checks: readonly string[]): LandingCheck | undefined {
  return builtinCheckOf(call) ?? configuredCheckOf(call, checks);
}

function builtinCheckOf(call: Invocation): LandingCheck | undefined {
  if (call.program === "git") {
    const { command, options } = readGit(call);
    if (command === "merge-base" && options.has("--is-ancestor"))
      return { kind: "ancestor", target: textOf(options.operands[1]) };
    return command === "branch" && options.has("--contains") && options.has("-r", "-a")
      ? { kind: "contains" }
      : undefined;
  }
  return verifyMergeOf(call);
}
