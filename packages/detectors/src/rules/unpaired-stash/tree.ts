// What the steps before a push do to the changes that it could save.
import type { Effect, Invocation } from "@foreshell/analysis";
import { keyOf, placeOf, readingOf, stashOf, textOf, type StashPush } from "@foreshell/analysis/internal";
import { onlyLooks } from "../../shared/changes.js";
import { isWithin } from "../../shared/checkouts/paths.js";
import { askGit } from "../../shared/checkouts/status.js";
import type { Context } from "../../types.js";
import { areAlternatives, isGuarded } from "./conditions.js";
import { siteOf, type Site } from "./repository.js";

export interface Push {
  readonly call: Invocation;
  readonly site: Site;
  readonly stash: StashPush;
}

/** Whether the paths of a push have changes of each kind. Undefined where that is not known. */
export interface Tree {
  readonly staged: boolean | undefined;
  readonly unstaged: boolean | undefined;
  readonly untracked: boolean | undefined;
  /** The index is as it is before the command, so what git says of it now still holds. */
  readonly hasSameIndex: boolean;
}

const UNKNOWN_TREE: Tree = { staged: undefined, unstaged: undefined, untracked: undefined, hasSameIndex: false };
const WILDCARD = /[*?[\\]/;
/** Magic, a wildcard, an absolute path, or one that is not in its shortest form: `:/`, `*.py`, `a/../b`. */
const NO_PLAIN_PATH = /^[:/]|[*?[\\]|\/\/|(?:^|\/)\.\.?(?:\/|$)/;
/** These write only records that a push does not look at. */
const KEEPING_INDEX = ["fetch", "push", "tag", "branch", "remote"];
/** With any other option, `git add` and `git commit` may take less than all: `-p`, `--dry-run`. */
const OF_PLAIN_ADD = ["--all", "--update", "--verbose"];
const OF_PARTIAL_COMMIT = ["--patch", "--interactive", "--only", "--pathspec-from-file"];

export function some(...facts: (boolean | undefined)[]): boolean | undefined {
  if (facts.includes(true)) return true;
  return facts.includes(undefined) ? undefined : false;
}

/** After a step that may have taken away some changes, and has made none. */
function lessened(fact: boolean | undefined): false | undefined {
  return fact === false ? false : undefined;
}

/** From the top of the checkout. Undefined if one is not known. */
export function pathspecsOf({ site, stash }: Push): string[] | undefined {
  const prefix = `${site.directory}/`.slice(site.top.length + 1);
  const pathspecs: string[] = [];
  for (const word of stash.pathspecs) {
    if (!word.known || WILDCARD.test(prefix)) return undefined;
    if (word.text.startsWith(":") && prefix !== "") return undefined;
    pathspecs.push(word.text.startsWith("/") ? word.text : prefix + word.text);
  }
  return pathspecs;
}

function afterPush(tree: Tree, earlier: Push, push: Push): Tree {
  const { stash } = earlier;
  const keyOfPaths = (each: Push): string => JSON.stringify([each.site.directory, each.stash.pathspecs.map(keyOf)]);
  const coversAll = stash.pathspecs.length === 0 || keyOfPaths(earlier) === keyOfPaths(push);
  const taken = (fact: boolean | undefined): false | undefined =>
    coversAll && !stash.isChosenElsewhere ? false : lessened(fact);
  return {
    staged: stash.keepsIndex ? tree.staged : taken(tree.staged),
    unstaged: stash.onlyStaged ? tree.unstaged : taken(tree.unstaged),
    untracked: stash.untracked ? taken(tree.untracked) : tree.untracked,
    hasSameIndex: false,
  };
}

function afterGit(tree: Tree, call: Invocation, site: Site, push: Push): Tree {
  const reading = readingOf(call);
  if (!reading?.understood) return UNKNOWN_TREE;
  const { command, options, operands } = reading.line;
  const stash = stashOf(reading.line);
  if (stash?.kind === "push") return afterPush(tree, { call, site, stash }, push);
  if (stash?.kind === "drop") return tree;

  if (command === "commit" && reading.step === "mutation") {
    if (operands.length > 0 || options.has(...OF_PARTIAL_COMMIT)) return UNKNOWN_TREE;
    return { ...tree, staged: false, unstaged: options.has("--all") ? false : tree.unstaged, hasSameIndex: false };
  }
  if (command === "add" && options.options.every(({ name }) => OF_PLAIN_ADD.includes(name))) {
    const namesTop = site.directory === site.top && operands.some((word) => textOf(word) === ".");
    const addsAll = namesTop || (operands.length === 0 && options.has("--all", "--update"));
    if (!addsAll) return UNKNOWN_TREE;
    const addsUntracked = !options.has("--update");
    // Staging an edit may undo one that was staged.
    const staged = addsUntracked && tree.untracked ? true : lessened(some(tree.staged, tree.unstaged));
    const isUnsure = staged === false && addsUntracked && tree.untracked === undefined;
    return {
      staged: isUnsure ? undefined : staged,
      unstaged: false,
      untracked: addsUntracked ? false : tree.untracked,
      hasSameIndex: false,
    };
  }
  return UNKNOWN_TREE;
}

async function afterWrite(tree: Tree, effect: Effect, push: Push, context: Context<unknown>): Promise<Tree> {
  const edited = { ...tree, unstaged: undefined, untracked: undefined };
  const { path, under } = placeOf(effect);
  const place = path ?? under;
  if (place === undefined) return edited;
  const { realPath } = await context.ports.locatePath(place);
  const { top } = push.site;
  if (isWithin(top, realPath)) return edited;
  if (!isWithin(realPath, top)) return tree;
  if (isWithin(realPath, `${top}/.git`)) return UNKNOWN_TREE;

  const pathspecs = pathspecsOf(push) ?? [];
  const mayOverlap = (pathspec: string): boolean => {
    const named = `${top}/${pathspec}`.replace(/\/+$/, "");
    return NO_PLAIN_PATH.test(pathspec) || isWithin(realPath, named) || isWithin(named, realPath);
  };
  if (pathspecs.length > 0 && !pathspecs.some(mayOverlap)) return tree;
  if (!tree.hasSameIndex || tree.unstaged === undefined) return edited;
  const tracked = await askGit(context, top, ["ls-files", "-z", "--", `:(literal)${realPath}`]);
  return tracked === "" ? { ...tree, untracked: undefined } : edited;
}

export async function treeAt(push: Push, now: Tree, context: Context<unknown>): Promise<Tree> {
  let tree = now;
  const applied = new Set<Invocation>();
  for (const effect of context.analysis.effects) {
    const { by, op } = effect;
    if (by && by.index >= push.call.index) break;
    if (op === "read" || op === "network" || (by && applied.has(by))) continue;
    if (by && areAlternatives(by, push.call, context)) continue;
    const command = by?.program === "git" ? readingOf(by)?.line.command : undefined;
    const isRedirect = by && [by.stdout, by.stderr].some((sink) => isFile(sink, effect));
    if (op === "unknown") tree = UNKNOWN_TREE;
    else if (!by || command === undefined || isRedirect) tree = await afterWrite(tree, effect, push, context);
    else {
      applied.add(by);
      if (onlyLooks(by, context) || KEEPING_INDEX.includes(command)) continue;
      const site = await siteOf(by, context);
      const isCertain = site?.top === push.site.top && !isGuarded(by, context);
      tree = isCertain ? afterGit(tree, by, site, push) : UNKNOWN_TREE;
    }
  }
  return tree;
}

function isFile(sink: Invocation["stdout"], { path }: Effect): boolean {
  return sink.kind === "file" && path !== undefined && keyOf(sink.path) === keyOf(path);
}
