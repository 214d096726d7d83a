import type { Invocation } from "@foreshell/analysis";
import { pathFrom } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { disturbanceOf, OVERWRITES, restoredPaths, type Disturbance } from "./disturbance.js";
import { foldersOf, isWithin, lastName } from "../../shared/checkouts/paths.js";
import { vacantPath } from "../../shared/checkouts/vacant.js";
import { touchedBy, type Touched } from "./touched.js";
import { defineDetector } from "../../engine/define.js";
import { readGit, type GitCommand } from "../../shared/git.js";
import type { Context, PathLocation } from "../../types.js";
import { mention, remedy } from "../../shared/wording.js";

interface Options {
  /** The checkouts that several agents work in. */
  readonly trees: readonly string[];
  /** False makes a warning of each refusal that rests on something unknown. */
  readonly failClosed: boolean;
}

/** `/repo`, `../..` */
const ABSOLUTE_OR_UPWARD = /^\/|\.\./;

/** A listed folder inside a checkout stands for that checkout, since git acts on all of it. */
function isIn(place: Touched, tree: PathLocation): boolean {
  if ("unknown" in place) return false;
  if (tree.exists && tree.checkout !== undefined) return place.checkout === tree.checkout;
  const nested =
    place.checkout !== undefined && place.checkout !== tree.realPath && isWithin(place.checkout, tree.realPath);
  return !nested && isWithin(place.path, tree.realPath);
}

/** The new worktree goes where worktree-root wants it. */
async function ownWorktree(tree: string, { config, ports }: Context<Options>): Promise<string> {
  const setting = config.detectors?.["worktree-root"];
  const [root] = typeof setting === "object" ? [setting?.roots].flat() : [];
  const wanted = typeof root === "string" && root.startsWith("/") ? `${root}/${lastName(tree)}-work` : `${tree}-work`;
  const path = await vacantPath(wanted, tree, ports);
  return remedy(
    "Make a worktree of your own, and run it there:",
    `git -C ${quote(tree)} worktree add --detach ${quote(path)}`,
  );
}

/** `git checkout -- "$PWD"` names a path, but that path is all there is. */
async function restoresEverything(git: GitCommand, { ports }: Context<Options>): Promise<boolean> {
  for (const word of restoredPaths(git.options)) {
    const path = pathFrom(git.directory, word);
    if (!path.known || !word.known || !ABSOLUTE_OR_UPWARD.test(word.text)) continue;
    const { realPath, checkout } = await ports.locatePath(path.text);
    if (realPath === checkout) return true;
  }
  return false;
}

async function checkPlace(
  call: Invocation,
  git: GitCommand,
  given: Disturbance | undefined,
  context: Context<Options>,
): Promise<void> {
  const disturbance = given ?? ((await restoresEverything(git, context)) ? OVERWRITES : undefined);
  if (!disturbance) return;
  const folders = foldersOf(context.options.trees);
  const trees = await Promise.all(folders.map((folder) => context.ports.locatePath(folder)));
  const places = await touchedBy(call, git, context);
  const listed = trees.find((candidate) => places.some((place) => isIn(place, candidate)));
  const tree = listed?.exists ? (listed.checkout ?? listed.realPath) : listed?.realPath;
  const { effect, unknown, instead } = disturbance;
  const command = mention(call.argv);

  if (tree === undefined) {
    const cause = places.find((place) => "unknown" in place)?.unknown;
    if (cause === undefined) return;
    return context.report({
      message: `${command} may run in a checkout that other agents share (${trees.map(({ realPath }) => realPath).join(", ")}). Where it runs depends on ${cause}.`,
      fix: "Find the directory first, and run git in a separate call with the path written out after `-C`.",
      uncertain: true,
    });
  }
  const shared = `in ${tree}, a checkout that other agents share`;
  if (unknown !== undefined) {
    return context.report({
      message: `${command} runs ${shared}. Whether it ${effect} depends on ${unknown}.`,
      fix: `Write its words out.\n${await ownWorktree(tree, context)}`,
      uncertain: true,
    });
  }
  context.report({
    message: `${command} ${effect} ${shared}.`,
    fix: [...(instead ? [instead] : []), await ownWorktree(tree, context)].join("\n"),
  });
}

export const sharedTreeGit = defineDetector<Options>({
  id: "shared-tree-git",
  summary: "A git command that changes the branch or discards work in a checkout that several agents share",
  severity: "off",
  programs: ["git"],
  failClosed: true,
  namedBy: ["reset", "switch", "clean", "rebase", "stash", "checkout", "merge"].map((command) => ["git", command]),
  defaults: { trees: [], failClosed: true },
  pathOptions: ["trees"],
  pathsFromPrimaryCheckout: true,
  requiredOptions: ["trees"],
  examples: {
    bad: ["cd shared/src && git reset --hard origin/main", "git -C shared checkout -- .", 'git -C "$REPO" clean -fd'],
    good: [
      "git -C mine reset --hard origin/main",
      "git -C shared checkout HEAD -- src/app.ts",
      "cd shared && git worktree add fix && cd fix && git rebase main",
    ],
  },
  check(call, context) {
    if (call.remote) return;
    const git = readGit(call);
    const disturbance = disturbanceOf(git);
    return disturbance || git.command === "checkout" ? checkPlace(call, git, disturbance, context) : undefined;
  },
});
