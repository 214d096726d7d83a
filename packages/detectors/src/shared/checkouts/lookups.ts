// The lookups of a checkout that other people's detectors and hooks may use. Unlike the rest of this folder, they reject
// when git cannot be asked, so that the engine treats that as it does any lookup that fails.
import type { Analysis, Invocation } from "@foreshell/analysis";
import { mayBeSkipped, mayFollow, textOf } from "@foreshell/analysis/internal";
import type { ContextPorts, Ports } from "../../types.js";
import { readGit } from "../git.js";
import { askGit, type Asker } from "./ask-git.js";
import { branchMoveOf, type BranchMove } from "./branch-moves.js";
import { changesIn } from "./status.js";

const BRANCH_PREFIX = "refs/heads/";
/** With `--quiet`, git's status for "there is none". */
const FOUND_OR_NOT = [0, 1];

/** A context's ports, or a caller's own such as `systemPorts`. */
type GivenPorts = ContextPorts | Required<Ports>;

/** A caller's own ports expect a signal, and may answer without a promise. */
function asContextPorts(ports: GivenPorts): ContextPorts {
  const { signal } = new AbortController();
  return {
    readFile: async (path) => ports.readFile(path, signal),
    locatePath: async (path) => ports.locatePath(path, signal),
    query: async (query) => ports.query(query, signal),
  };
}

/** Undefined if it is not known, is on another machine, or git is pointed at other records than the folder's own. */
function folderOf(place: string | Invocation): string | undefined {
  if (typeof place === "string") return place;
  if (place.remote) return undefined;
  if (place.program !== "git") return textOf(place.cwd);
  const { directory, gitDirectory, workTree } = readGit(place);
  return (gitDirectory ?? workTree) ? undefined : textOf(directory);
}

async function checkoutOf(place: string | Invocation, ports: ContextPorts): Promise<string | undefined> {
  const folder = folderOf(place);
  if (folder === undefined) return undefined;
  const { exists, checkout } = await ports.locatePath(folder);
  // A folder that the command is yet to make may become a checkout of its own.
  return exists ? checkout : undefined;
}

/** The answer of a lookup that gives undefined when it fails. Rejects with the port's own error, if there was one. */
async function required<Answer>(
  ports: ContextPorts,
  top: string,
  ask: (asker: Asker) => Promise<Answer | undefined>,
): Promise<Answer> {
  let failure: unknown;
  const query: ContextPorts["query"] = (question) => {
    const result = ports.query(question);
    result.catch((error: unknown) => (failure ??= error));
    return result;
  };
  const answer = await ask({ ports: { ...ports, query } });
  if (answer === undefined) throw failure ?? new Error(`git could not read the checkout at ${top}`);
  return answer;
}

/** The move that an invocation makes in this checkout. One in a folder that is not known counts. */
async function moveIn(top: string, call: Invocation, ports: ContextPorts): Promise<BranchMove | undefined> {
  const move = call.remote ? undefined : branchMoveOf(call);
  if (!move) return undefined;
  if (folderOf(call) === undefined) return { branch: undefined };
  if ((await checkoutOf(call, ports)) !== top) return undefined;
  if (!move.orPath || move.branch === undefined || (await isBranch(move.branch, top, ports))) return move;
  const { exists } = await ports.locatePath(`${folderOf(call)}/${move.branch}`);
  // Otherwise it is a tag, a commit, or a branch that is only on a remote or is yet to be made.
  return exists ? undefined : { branch: undefined };
}

async function branchBefore(top: string, ports: ContextPorts): Promise<string | undefined> {
  const head = await required(ports, top, (asker) =>
    askGit(asker, top, ["symbolic-ref", "--quiet", "HEAD"], FOUND_OR_NOT),
  );
  return head.startsWith(BRANCH_PREFIX) ? head.slice(BRANCH_PREFIX.length).trimEnd() : undefined;
}

/** The branch of each move that may be the last before `call`, and the present one if they may all be skipped. */
async function branchesAt(
  call: Invocation,
  top: string,
  { invocations }: Analysis,
  ports: ContextPorts,
): Promise<Set<string | undefined>> {
  const branches = new Set<string | undefined>();
  const moves: Invocation[] = [];
  for (const earlier of invocations.slice(0, call.index).reverse()) {
    const move = mayFollow(earlier, "success", call) && (await moveIn(top, earlier, ports));
    if (!move) continue;
    branches.add(move.branch);
    moves.push(earlier);
    if (branches.size > 1 || !mayBeSkipped(moves, call)) return branches;
  }
  return branches.add(await branchBefore(top, ports));
}

async function isBranch(name: string, top: string, ports: ContextPorts): Promise<boolean> {
  const asking = ["rev-parse", "--quiet", "--verify", BRANCH_PREFIX + name];
  return (await required(ports, top, (asker) => askGit(asker, top, asking, FOUND_OR_NOT))) !== "";
}

/**
 * The branch that is checked out in an absolute folder, or where an invocation works. Given the `analysis` too, it is
 * the branch when that invocation starts: "topic" for the commit in `git switch -c topic && git commit`. Undefined
 * outside a checkout, on a detached HEAD, and when the folder or the branch is not known.
 */
export async function currentBranch(
  place: string | Invocation,
  context: { readonly ports: GivenPorts; readonly analysis?: Analysis },
): Promise<string | undefined> {
  const ports = asContextPorts(context.ports);
  const top = await checkoutOf(place, ports);
  if (top === undefined) return undefined;
  if (!context.analysis || typeof place === "string") return branchBefore(top, ports);
  const [branch, ...others] = await branchesAt(place, top, context.analysis, ports);
  return others.length === 0 ? branch : undefined;
}

/**
 * The absolute paths that are changed, staged or untracked, before the command, in the whole checkout of an absolute
 * folder or of the one where an invocation works. Undefined outside a checkout, and when the folder is not known.
 */
export async function dirtyPaths(
  place: string | Invocation,
  context: { readonly ports: GivenPorts },
): Promise<string[] | undefined> {
  const ports = asContextPorts(context.ports);
  const top = await checkoutOf(place, ports);
  if (top === undefined) return undefined;
  const changes = await required(ports, top, (asker) => changesIn(asker, top, []));
  return [...new Set(changes.map(({ path }) => `${top}/${path}`))];
}
