// dist/hook.code: what the hook needs, and `explain --json` for hooks in other languages.
import * as declared from "./helpers.js";

export { explain, serve, writeCache } from "@foreshell/hook-cli/internal";

// As the namespace of a module, each would get a getter on every run of the hook.
export const helpers: typeof declared = {
  describeHole: declared.describeHole,
  knownPrefix: declared.knownPrefix,
  mayMatch: declared.mayMatch,
  parseOptions: declared.parseOptions,
  showValue: declared.showValue,
  textOf: declared.textOf,
  within: declared.within,
  defineDetector: declared.defineDetector,
  readGh: declared.readGh,
  readGit: declared.readGit,
  correction: declared.correction,
  currentBranch: declared.currentBranch,
  dirtyPaths: declared.dirtyPaths,
  mention: declared.mention,
  remedy: declared.remedy,
  quote: declared.quote,
  get builtinDetectors(): typeof declared.builtinDetectors {
    return declared.builtinDetectors;
  },
};
