// Whether one target of a delete is something that has to stay.
import { shapeOfFolder, type Deletion, type Target } from "@foreshell/analysis/internal";
import { isWithin, lastName } from "../../shared/checkouts/paths.js";
import type { Context } from "../../types.js";
import { isMadeHere, linkedTo, locate, mayBeFresh } from "./surroundings.js";
import { describe, folderAbove, isScratch, pathOf, repositoryNamed, showPath, systemLoss } from "./vital.js";
import { takes, takesHere, takesRepositoryOf } from "./vital.js";

export interface Loss {
  /** Completes "This deletes …". */
  readonly what: string;
  readonly kind: "system" | "project" | "repository" | "here";
  /** The symbolic link that leads there. */
  readonly link?: string;
}

/** A last name that is `.` or `..`, or a slash after it: a link there is followed. */
const GOES_INSIDE = /\/\.{0,2}$/;
/** What a search of the installed packages finds is no one's work. A glob could follow the link to one that is. */
const FOUND_IN_PACKAGES = "/node_modules/**/";

async function repositoryLoss(target: Target, { by }: Deletion, context: Context<unknown>): Promise<Loss | undefined> {
  const repository = repositoryNamed(target);
  if (!repository || repository.includes(FOUND_IN_PACKAGES) || mayBeFresh(repository, by, context)) return undefined;
  if ((await locate(repository, context))?.exists === false) return undefined;
  return { kind: "repository", what: `the history in ${showPath(repository)}` };
}

async function projectLoss(target: Target, deletion: Deletion, context: Context<unknown>): Promise<Loss | undefined> {
  const { start, by } = deletion;
  const path = pathOf(target.folder);
  const isNear = target.written === undefined || isWithin(start, path) || repositoryNamed(target) !== undefined;
  if (!isNear) return undefined;
  const location = await locate(start, context);
  const checkout = location?.checkout;
  // The directory may be known by a path that leads through a link, as /tmp does on macOS.
  const below = checkout === undefined ? "" : (location?.realPath.slice(checkout.length) ?? "");
  const project = start.endsWith(below) ? start.slice(0, start.length - below.length) : (checkout ?? start);

  const above = folderAbove(target, project);
  const isNamed = target.written !== undefined && !target.contents && !GOES_INSIDE.test(target.written);
  const tidiesScratch = above !== undefined && isScratch(above) && !checkout && (isNamed || !target.relative);
  if (above && !tidiesScratch)
    return { kind: "project", what: describe(target, `${showPath(above)}, a folder above the project`) };

  if (!takesRepositoryOf(target, project)) return undefined;
  const takesGit = takes(target, `${project}/.git`);
  // Without a look at the disk, the directory may be a folder of build output.
  const isRepository = location ? checkout !== undefined : takesGit && !isMadeHere(project, by, context);
  if (!isRepository) return undefined;
  const what = takesGit ? "the project's history, in .git" : describe(target, "the project, with its history in .git");
  return { kind: "repository", what };
}

async function directLoss(target: Target, deletion: Deletion, context: Context<unknown>): Promise<Loss | undefined> {
  const system = systemLoss(target, deletion);
  if (system) return { kind: "system", what: system };
  if (target.empty && takesHere(target)) return { kind: "here", what: describe(target, "the current folder") };
  return (await projectLoss(target, deletion, context)) ?? (await repositoryLoss(target, deletion, context));
}

/** `rm -r link` removes the link, but `rm -r link/` and `rm -r link/*` empty the folder that it leads to. */
async function linkedLoss(target: Target, deletion: Deletion, context: Context<unknown>): Promise<Loss | undefined> {
  const { written, folder, empty } = target;
  if (written === undefined || empty || !GOES_INSIDE.test(written)) return undefined;
  const path = pathOf(folder);
  const real = linkedTo(path, deletion.by, context) ?? (await locate(written, context))?.realPath;
  if (real === undefined || real === path) return undefined;
  const home = (await locate(deletion.home, context))?.realPath ?? deletion.home;
  const start = (await locate(deletion.start, context))?.realPath ?? deletion.start;
  const followed = { ...target, folder: shapeOfFolder(real), written: `${real}/`, contents: true };
  const loss = await directLoss(followed, { ...deletion, home, start }, context);
  return loss && { ...loss, link: lastName(path) };
}

export async function lossOf(target: Target, deletion: Deletion, context: Context<unknown>): Promise<Loss | undefined> {
  const isFarFetched = target.empty?.kind === "substitution" && target.empty.unlikely && target.folder.length > 0;
  if (isFarFetched) return undefined;
  return (await directLoss(target, deletion, context)) ?? (await linkedLoss(target, deletion, context));
}
