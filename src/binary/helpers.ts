// What `foreshell/hook` exports besides `runHook`.
export { mayMatch, parseOptions, showValue, textOf, within } from "@foreshell/analysis";
export { builtinDetectors, defineDetector, readGh, readGit } from "@foreshell/detectors";
