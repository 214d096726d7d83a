import { builtinDetectors } from "@foreshell/detectors";
import { test } from "vitest";
import { ownPorts, ports } from "../../detectors/test/world.js";
import { testDetector } from "../src/index.js";

const checkOptions = {
  cwd: "/project",
  config: { detectors: { "shared-tree-git": { trees: ["shared"] }, "worktree-root": { roots: ["/project/trees"] } } },
};

const skipped = {
  // The pattern is matched against the shell's own command line, and `pkill -f dev-s"erver"` no longer holds it.
  "self-matching-process": ["requoted"],
  // A commit message is what this detector reads: git does publish the `\n` in a case that is quoted there.
  "literal-text": ["commit-message"],
};

const seed = Number(process.env.FUZZ_SEED ?? 1);
const runs = Number(process.env.FUZZ_RUNS ?? 50);

test.for(builtinDetectors)("$id holds in every position", (detector) =>
  testDetector(detector, {
    checkOptions: { ...checkOptions, ports: { ...ports, ...ownPorts[detector.id] } },
    seed,
    runs,
    skipPositions: skipped[detector.id],
  }),
);
