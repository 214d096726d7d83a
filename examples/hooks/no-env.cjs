// Refuses a command that reads a .env file, and asks about one that may.
const { mayMatch, runHook, showValue } = require("foreshell/hook");

const SECRETS = "{.env,.env.local,.env.production}";
// In a folder, these pass over what git ignores.
const SKIP_IGNORED = ["git", "rg"];

runHook({
  detectors: [],
  decide({ analysis }) {
    const reads = analysis.effects.filter((effect) => effect.op === "read" && mayMatch(effect, SECRETS));
    const named = reads.find((effect) => effect.path.known && mayMatch({ op: "read", path: effect.path }, SECRETS));
    if (named) return { action: "deny", reason: `${showValue(named.path)} holds secrets. Read .env.example.` };
    const doubtful = reads.find((effect) => !SKIP_IGNORED.includes(effect.by?.program));
    if (doubtful) return { action: "ask", reason: `Reading ${showValue(doubtful.path)} may show a .env file.` };
  },
});
