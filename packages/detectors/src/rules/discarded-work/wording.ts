// The list of what would be lost, and the command that keeps it.
import { textOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { isWithin, lastName } from "../../shared/checkouts/paths.js";
import { amountOf } from "../../shared/checkouts/status.js";
import { correction } from "../../shared/correction.js";
import { insertion, outlineOf } from "../../shared/outline.js";
import { excerpt } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { relativeTo, type Content } from "./files.js";

const MOST_LISTED = 8;
/** Past this, the archive is given folders in place of files. */
const MOST_ARCHIVED = 24;
const MOST_TRIES = 100;
/** What cannot stand in a command to paste. */
const UNPRINTABLE = /\p{Cc}/u;
const NOT_FOR_A_NAME = /[^\w.-]/g;

async function describe(content: Content, context: Context<unknown>): Promise<string> {
  const { top, change, onlyStaged } = content;
  const path = `${top}/${change.path}`;
  const start = textOf(context.analysis.invocations[0]?.cwd);
  const home = start && (await context.ports.locatePath(start)).checkout;
  const name = excerpt(home && isWithin(path, home) ? relativeTo(home, path) : path);
  const amount = await amountOf(context, top, onlyStaged ? { ...change, unstaged: undefined } : change);
  const size = typeof amount === "object" ? `+${amount.added} -${amount.removed}` : amount;
  const state = change.untracked ? "untracked" : onlyStaged || !change.unstaged ? "staged" : "edited";
  return `${name} (${[change.conflicted ? "resolved" : state, size ?? []].flat().join(", ")})`;
}

export async function listOf(contents: readonly Content[], context: Context<unknown>): Promise<string> {
  // A file that loses both its text and another that is staged is listed once.
  const onDisk = new Set(contents.filter(({ onlyStaged }) => !onlyStaged).map(({ change }) => change));
  const files = contents.filter(({ onlyStaged, change }) => !onlyStaged || !onDisk.has(change));
  const listed = await Promise.all(files.slice(0, MOST_LISTED).map((content) => describe(content, context)));
  const more = files.length - listed.length;
  return listed.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Few paths that hold all of these. */
function covering(paths: readonly string[]): string[] {
  const printable = (names: string[]): string[] => {
    const at = names.findIndex((name) => UNPRINTABLE.test(name));
    return at < 0 ? names : names.slice(0, at);
  };
  const all = paths.map((path) => printable(path.split("/")));
  for (let depth = all.reduce((most, names) => Math.max(most, names.length), 0); ; depth--) {
    const cut = new Set(all.map((names) => [".", ...names.slice(0, depth)].join("/")));
    if (cut.size <= MOST_ARCHIVED) return [...cut];
  }
}

/** The start of a path outside every checkout, at which no earlier copy lies. */
async function vacantName(top: string, taken: Set<string>, { ports }: Context<unknown>): Promise<string> {
  const first = `/tmp/${lastName(top).replace(NOT_FOR_A_NAME, "-")}-uncommitted`;
  let name = first;
  for (let count = 2; count <= MOST_TRIES; count++) {
    const places = await Promise.all([".tar", ".patch"].map((ending) => ports.locatePath(name + ending)));
    if (!taken.has(name) && !places.some(({ exists }) => exists)) break;
    name = `${first}-${count}`;
  }
  taken.add(name);
  return name;
}

async function savingCommands(contents: readonly Content[], context: Context<unknown>): Promise<string[]> {
  const commands: string[] = [];
  const taken = new Set<string>();
  for (const top of new Set(contents.map((content) => content.top))) {
    const own = contents.filter((content) => content.top === top);
    const name = await vacantName(top, taken, context);
    const paths = own.filter(({ onlyStaged }) => !onlyStaged).map(({ change }) => change.path);
    if (paths.length > 0) commands.push(`tar -cf ${name}.tar -C ${[top, ...covering(paths)].map(quote).join(" ")}`);
    if (paths.length < own.length)
      commands.push(`git -C ${quote(top)} diff-index --cached --binary -p HEAD > ${name}.patch`);
  }
  return commands;
}

/** The whole command, after steps that copy the content out of the checkout. The stash is shared by all worktrees. */
export async function fixFor(contents: readonly Content[], context: Context<unknown>): Promise<string> {
  const saving = (await savingCommands(contents, context)).join(" && ");
  const [first, second] = outlineOf(context).statements;
  const isOneChain = first?.kind === "pipeline" || (first?.kind === "chain" && !first.operators.includes("||"));
  const text = isOneChain && !second ? `${saving} && ` : `${saving} || exit; `;
  const prose = "Leave these files out, or commit them. Or keep a copy first:";
  return correction(prose, context.source, [insertion(first?.start ?? 0, text)]);
}
