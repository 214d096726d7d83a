// Refuses a change outside the project, and asks about one that may be outside.
const { runHook, showValue, within } = require("foreshell/hook");

const CHANGES = ["write", "remove", "attributes"];

runHook({
  detectors: [],
  env: ["CLAUDE_PROJECT_DIR"],
  decide({ analysis, projectRoot }) {
    const changes = analysis.effects.filter((effect) => CHANGES.includes(effect.op));
    const outside = changes.find((effect) => within(effect, projectRoot) === "no");
    if (outside) return { action: "deny", reason: `${showValue(outside.path)} is outside the project.` };
    const doubtful = changes.find((effect) => within(effect, projectRoot) === "maybe");
    if (doubtful) return { action: "ask", reason: `${showValue(doubtful.path)} may be outside the project.` };
  },
});
