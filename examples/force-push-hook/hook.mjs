import { defineDetector, readGit, runHook, showValue } from "foreshell/hook";

const MAY_BE_TRUNK = /^((refs\/)?heads\/)?(main|master|HEAD|@|\*|)$/;
const noForcePush = defineDetector({
  id: "no-force-push",
  summary: "A force-push that may rewrite the trunk",
  severity: "deny",
  programs: ["git"],
  examples: { bad: ["git push -f origin main"], good: ["git push -f origin topic"] },
  check(call, { report }) {
    const { command, options } = readGit(call);
    if (command !== "push" || options.has("--dry-run")) return;
    const forced = options.has("--force", "--force-with-lease", "--mirror");
    const refspecs = options.operands.slice(1).map(showValue);
    if (refspecs.length === 0 && !options.has("--tags")) refspecs.push("HEAD");
    if (refspecs.some((spec) => (forced || spec.startsWith("+")) && MAY_BE_TRUNK.test(spec.replace(/^\+|.*:/g, ""))))
      report({ message: "This force-push may rewrite the trunk.", fix: "Name a topic branch, or push without force." });
  },
});
await runHook({ detectors: [noForcePush] });
