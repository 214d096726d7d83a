// What `foreshell/hook` exports besides `runHook`.
import { describeHole, knownPrefix, mayMatch, parseOptions, showValue, textOf, within } from "@foreshell/analysis";
import { builtinDetectors, defineDetector, readGh, readGit, type Detector } from "@foreshell/detectors";
import { correction, currentBranch, dirtyPaths, mention, remedy } from "@foreshell/detectors";
import { quote } from "@foreshell/lexer";

// As exports of a module, each would get a getter on every run of the hook.
export const helpers = {
  describeHole,
  knownPrefix,
  mayMatch,
  parseOptions,
  showValue,
  textOf,
  within,
  defineDetector,
  readGh,
  readGit,
  correction,
  currentBranch,
  dirtyPaths,
  mention,
  remedy,
  quote,
  get builtinDetectors(): readonly Detector[] {
    return builtinDetectors;
  },
};
