// Runs pnpm where the agent wrote npm.
const { runHook, textOf } = require("foreshell/hook");

const SAME_IN_PNPM = ["install", "i", "add", "uninstall", "update", "run", "test", "start"];
const reason = "This project uses pnpm.";

runHook({
  detectors: [],
  decide({ analysis }) {
    const edits = [];
    for (const call of analysis.invocations) {
      if (call.program !== "npm" || call.remote) continue;
      const span = call.spanOf(0);
      if (!span || !SAME_IN_PNPM.includes(textOf(call.argv[1]))) return { action: "deny", reason };
      edits.push({ ...span, text: "pnpm" });
    }
    if (edits.length > 0) return { action: "rewrite", edits, reason };
  },
});
