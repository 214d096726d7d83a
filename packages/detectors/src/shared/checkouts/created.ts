// The checkouts and links that a command makes on its way, which the file system does not show yet.
import { parseOptions, type Invocation, type OptionSpec, type Value } from "@foreshell/analysis";
import { keyOf, known, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { pathFrom, readGit, type GitCommand } from "../../programs/git.js";
import type { Context } from "../../types.js";
import { lastName, upward } from "./paths.js";

/** By real path, or by outline for one that is not known, the index of the first invocation that makes it. */
type Made = Map<string, number>;

export interface Created {
  readonly checkouts: Made;
  readonly links: Made;
}

const CLONE: OptionSpec = {
  flags: ["--bare", "--mirror"],
  values: [
    ...["-b --branch", "-o --origin", "-c --config", "-u --upload-pack", "-j --jobs", "--depth", "--filter"],
    ...["--reference", "--reference-if-able", "--template", "--separate-git-dir", "--shallow-since", "--revision"],
    ...["--shallow-exclude", "--server-option", "--bundle-uri", "--ref-format"],
  ],
};
const INIT: OptionSpec = {
  values: ["-b --initial-branch", "--template", "--separate-git-dir", "--object-format", "--ref-format"],
};
const GH_CLONE: OptionSpec = { values: ["-u --upstream-remote-name"] };
const LINK: OptionSpec = { flags: ["-s --symbolic"], values: ["-t --target-directory", "-S --suffix"] };

/** The folder that a clone gets when none is named: "app" for `host:team/app.git`. */
function cloneName(source: Value | undefined, bare = false): Value | undefined {
  const text = textOf(source);
  if (text === undefined) return undefined;
  const path = text.slice(text.lastIndexOf(":") + 1);
  const name = lastName(lastName(path) === ".git" ? path.slice(0, path.lastIndexOf(".git")) : path);
  return known(name.replace(/\.git$/, "") + (bare ? ".git" : ""));
}

function wordsAfter(call: Invocation, command: string): readonly Value[] {
  return call.argv.slice(call.argv.findIndex((word) => textOf(word) === command) + 1);
}

function madeByGit(call: Invocation, { command, options, gitDirectory }: GitCommand): Value | undefined {
  if (options.has("-h", "--help")) return undefined;
  if (command === "worktree") return textOf(options.operands[0]) === "add" ? options.operands[1] : undefined;
  if (command === "init" && !gitDirectory)
    return parseOptions(wordsAfter(call, command), INIT).operands[0] ?? known(".");
  if (command !== "clone") return undefined;
  const clone = parseOptions(wordsAfter(call, command), CLONE);
  return clone.operands[1] ?? cloneName(clone.operands[0], clone.has("--bare", "--mirror"));
}

function checkoutMadeBy(call: Invocation): Value | undefined {
  if (call.program === "gh" && textOf(call.argv[1]) === "repo" && textOf(call.argv[2]) === "clone") {
    const { operands, separator } = parseOptions(call.argv.slice(3), GH_CLONE);
    const [source, given] = operands.slice(0, separator);
    const folder = given ?? cloneName(source);
    return folder && pathFrom(call.cwd, folder);
  }
  if (call.program !== "git") return undefined;
  const git = readGit(call);
  const folder = madeByGit(call, git);
  const path = folder && pathFrom(git.directory, folder);
  // `git init` also succeeds in a checkout that exists, so an unknown folder may still be anybody's.
  return git.command === "init" && !path?.known ? undefined : path;
}

/** The last operand is the link or the folder that gets it, so both are listed. */
function linksMadeBy(call: Invocation): Value[] {
  if (call.program !== "ln") return [];
  const options = parseOptions(call.argv.slice(1), LINK);
  if (!options.has("-s")) return [];
  const targets = [...options.operands];
  const place = pathFrom(
    call.cwd,
    options.last("-t") ?? (targets.length > 1 ? targets.pop() : undefined) ?? known("."),
  );
  return [place, ...targets.map((target) => pathFrom(place, known(lastName(textOf(target) ?? ""))))];
}

async function gather({ analysis, ports }: Context<unknown>): Promise<Created> {
  const created: Created = { checkouts: new Map(), links: new Map() };
  const add = (made: Made, key: string, call: Invocation): unknown => made.has(key) || made.set(key, call.index);
  for (const call of analysis.invocations) {
    if (call.remote) continue;
    const checkout = checkoutMadeBy(call);
    if (checkout?.known) add(created.checkouts, (await ports.locatePath(checkout.text)).realPath, call);
    else if (checkout) add(created.checkouts, keyOf(call.resolve(checkout)), call);
    for (const link of linksMadeBy(call)) {
      const location = link.known ? await ports.locatePath(link.text) : undefined;
      if (location?.exists === false) add(created.links, location.realPath, call);
    }
  }
  return created;
}

export const createdIn = perCheck(gather);

/** The nearest of them at or above a path that is made before this invocation. */
export function madeAbove(made: Made, path: string, call: Invocation): string | undefined {
  if (made.size === 0) return undefined;
  for (const folder of upward(path)) if ((made.get(folder) ?? Infinity) < call.index) return folder;
  return undefined;
}
