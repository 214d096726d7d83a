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
  checkCommand(context) {
    const targets = checkTargets(context);
    const unsaved = checkUnsaved(context);
    return targets && unsaved ? Promise.all([targets, unsaved]).then(() => undefined) : (targets ?? unsaved);
  },
});
