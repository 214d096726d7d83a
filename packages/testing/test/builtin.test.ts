import { posix } from "node:path";
import { builtinDetectors } from "@foreshell/detectors";
import { test } from "vitest";
import { testDetector } from "../src/index.js";

// The world that the detectors' examples assume.
const checkOptions = {
  cwd: "/project",
  config: { detectors: { "shared-tree-git": { trees: ["shared"] }, "worktree-root": { roots: ["/project/trees"] } } },
  ports: {
    readFile: () => undefined,
    locatePath: (path) => {
      const realPath = posix.resolve(path);
      return { realPath, exists: true, checkout: /^\/project\/(?:shared|mine|app)(?=\/|$)/.exec(realPath)?.[0] };
    },
    query: () => ({ status: 0, stdout: JSON.stringify({ body: "Draft.\n\nEvidence-Source: run 81" }), stderr: "" }),
  },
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
  testDetector(detector, { checkOptions, seed, runs, skipPositions: skipped[detector.id] }),
);
