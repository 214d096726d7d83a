// The folders that no delete should take.
import { MANY, overlap, shapeOfFolder, STAND_IN, TEMPORARY } from "@foreshell/analysis/internal";
import type { Deletion, Shape, Target } from "@foreshell/analysis/internal";
import { isWithin, upward } from "../../shared/checkouts/paths.js";

const SYSTEM_FOLDERS = `/bin /boot /dev /etc /home /lib /lib32 /lib64 /media /mnt /nix /nix/store /opt /proc /root /run
  /sbin /snap /srv /sys /usr /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/local /usr/local/bin
  /usr/local/lib /usr/sbin /usr/share /var /var/lib /Applications /Library /System /System/Library /System/Volumes
  /System/Volumes/Data /Users /Volumes /opt/homebrew /private /private/etc /private/var`;
/** What is in these may go, but they themselves have to stay. */
const SCRATCH_FOLDERS = ["/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders"];
const KEPT_FOLDERS = [...SYSTEM_FOLDERS.split(/\s+/), ...SCRATCH_FOLDERS].map((path) => ({
  path,
  shape: shapeOfFolder(path),
}));
/** Only `**` lets a path with more names than this be one of them. */
const DEEPEST_KEPT = Math.max(...KEPT_FOLDERS.map(({ shape }) => shape.length));
/** `/home/ann`, `/Users/ann` */
const SOME_HOME = /^\/(home|Users)\/[^/]+$/;
/** A `.git`, or a part of one without which the history is lost. */
const REPOSITORY = /^(.*\/\.git)(\/objects(\/pack)?|\/refs(\/heads)?)?$/;
const UNKNOWN_NAME = new RegExp(`^(/${STAND_IN})+(?=/)|(?<=${STAND_IN})(temporary)?\\d+`, "g");

/** With `*` for a name that is a pattern. */
export function pathOf(folder: Shape): string {
  let path = "";
  for (const name of folder) path += `/${name === MANY ? "**" : (name.text ?? "*")}`;
  return path || "/";
}

export function showPath(path: string): string {
  return path.replace(UNKNOWN_NAME, "").replace(`/${STAND_IN}`, (name, at) => (at === 0 ? STAND_IN : name));
}

export function isScratch(path: string): boolean {
  return SCRATCH_FOLDERS.some((folder) => isWithin(path, folder));
}

export function takes({ folder }: Target, path: string): boolean {
  // Most differ in their last name, which spares working out the shape.
  const last = folder.at(-1);
  if (last !== MANY && last?.text !== undefined && !path.includes(last.text)) return false;
  return overlap(folder, shapeOfFolder(path));
}

export function describe({ contents, spares, deep }: Target, what: string): string {
  if (!contents) return what;
  return deep && !spares ? `everything in ${what}` : `the files in ${what}`;
}

/** The root, a system folder or a home folder that the target takes, in words. */
export function systemLoss(target: Target, { home }: Deletion): string | undefined {
  const path = pathOf(target.folder);
  if (path === "/") return describe(target, "the root folder, /");
  if (takes(target, home)) return describe(target, "the home folder");
  // `~/.*` holds the keys and the settings.
  const takesSettings = target.deep && takes(target, `${home}/.ssh`) && takes(target, `${home}/.config`);
  if (takesSettings) return "the dot files of the home folder";
  const mayBeKept = target.folder.length <= DEEPEST_KEPT || target.folder.includes(MANY);
  const system = mayBeKept ? KEPT_FOLDERS.find(({ shape }) => overlap(target.folder, shape))?.path : undefined;
  if (system && !(target.contents && SCRATCH_FOLDERS.includes(system)))
    return describe(target, `the system folder ${system}`);
  const isHome = SOME_HOME.test(path) && target.written !== undefined;
  return isHome ? describe(target, `the home folder ${showPath(path)}`) : undefined;
}

/** The folder above the project that the target takes, with the project in it. */
export function folderAbove(target: Target, project: string): string | undefined {
  if (!target.deep) return undefined;
  return [...upward(project)].slice(1).find((folder) => takes(target, folder));
}

export function takesRepositoryOf(target: Target, project: string): boolean {
  if (!target.deep) return false;
  return takes(target, `${project}/.git`) || (takes(target, project) && !(target.contents && target.spares));
}

/** The `.git` that the target names outright, unless it is in a folder from `mktemp`. */
export function repositoryNamed({ folder }: Target): string | undefined {
  const path = pathOf(folder);
  return path.startsWith(TEMPORARY) ? undefined : REPOSITORY.exec(path)?.[1];
}

/** It takes a directory that counts as current, or all that is in it. */
export function takesHere({ here, folder }: Target): boolean {
  return here.some((directory) => pathOf(directory) === pathOf(folder));
}
