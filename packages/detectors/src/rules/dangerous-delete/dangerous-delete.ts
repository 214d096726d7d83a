import { defineDetector } from "../../engine/define.js";
import { checkTargets } from "./targets.js";
import { checkUnsaved } from "./unsaved/unsaved.js";

export const dangerousDelete = defineDetector({
  id: "dangerous-delete",
  summary: "A delete or an overwrite that takes more than was meant",
  severity: "deny",
  examples: {
    bad: ["rm -rf /usr"],
    good: ["rm -rf /tmp/build"],
  },
  async checkCommand(context) {
    await Promise.all([checkTargets(context), checkUnsaved(context)]);
  },
});
