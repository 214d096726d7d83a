// The command, with its worktree under the root.
import type { Invocation, Value } from "@foreshell/analysis";
import { keyOf, known, pathFrom, textOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { spanOfArgument } from "../../shared/argument-span.js";
import { isWithin, lastName } from "../../shared/checkouts/paths.js";
import { vacantPath } from "../../shared/checkouts/vacant.js";
import { correction, type Edit } from "../../shared/correction.js";
import { fromDirectory } from "../../shared/directory.js";
import type { GitCommand } from "../../shared/git.js";
import { remedy, spell } from "../../shared/wording.js";
import type { Context } from "../../types.js";

export interface Addition {
  readonly call: Invocation;
  readonly git: GitCommand;
  readonly destination: Value;
  /** Where the destination leads. */
  readonly realPath: string;
}

async function newPath({ git, realPath }: Addition, root: string, { ports }: Context<unknown>): Promise<string> {
  const name = lastName(realPath);
  const repository = git.directory.known ? (await ports.locatePath(git.directory.text)).checkout : undefined;
  const path = await vacantPath(`${root}/${name}`, repository, ports);
  // Told nothing else, git names the branch after the folder, so that name has to stay.
  const namesBranch = git.options.operands.length === 2 && !git.options.has("-b", "-B", "--detach");
  return namesBranch && lastName(path) !== name ? `${path}/${name}` : path;
}

/** Changes the destination, and each later argument that leads into it. Undefined if the old path may be left anywhere. */
function editsFor({ call, git, destination }: Addition, path: string, context: Context<unknown>): Edit[] | undefined {
  const { invocations, writes } = context.analysis;
  const old = textOf(call.resolve(pathFrom(git.directory, destination)));
  const own = spanOfArgument(call, destination);
  if (old === undefined || !own) return undefined;
  const isInOld = (place: Value | undefined): boolean => isWithin(textOf(place) ?? "", old);
  const writesFromOutside = writes.some(
    (write) => write.writer !== call && isInOld(write.path) && !isInOld(write.writer?.cwd),
  );
  if (writesFromOutside) return undefined;

  const edits = [{ ...own, text: quote(path) }];
  for (const later of invocations.slice(call.index + 1)) {
    for (const word of later.argv) {
      const text = textOf(word) ?? keyOf(word);
      // The new folder has other neighbours.
      if (isInOld(later.cwd) && text.includes("..")) return undefined;
      if (!text.includes(lastName(old))) continue;
      if (isInOld(later.cwd) && !text.includes(old)) continue;
      const target = textOf(later.resolve(word)) ?? "";
      const isPath = later.program === "cd" || text.includes("/");
      const span = isPath && isWithin(target, old) ? spanOfArgument(later, word) : undefined;
      if (!span) return undefined;
      edits.push({ ...span, text: quote(path + target.slice(old.length)) });
    }
  }
  return edits;
}

export async function moving(addition: Addition, root: string, context: Context<unknown>): Promise<string> {
  const { call, git, destination } = addition;
  const path = await newPath(addition, root, context);
  const prose = `Give it a path such as ${path}`;
  const edits = editsFor(addition, path, context);
  if (edits) return correction(`${prose}:`, context.source, edits);

  const words = spell(call.argv.map((word) => (word === destination ? known(path) : word)));
  const standsAlone = call.argv.includes(destination) && git.directory.known && !git.gitDirectory && !git.workTree;
  if (words === undefined || !standsAlone) return `${prose}.`;
  return remedy(
    `${prose}, and use that in the rest of the command:`,
    fromDirectory(textOf(call.cwd), words, context.analysis),
  );
}
