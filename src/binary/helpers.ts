// What `foreshell/hook` exports besides `runHook`.
export { describeHole, knownPrefix, mayMatch, parseOptions, showValue, textOf, within } from "@foreshell/analysis";
export { builtinDetectors, defineDetector, readGh, readGit } from "@foreshell/detectors";
export { correction, currentBranch, dirtyPaths, mention, remedy } from "@foreshell/detectors";
export { quote } from "@foreshell/lexer";
