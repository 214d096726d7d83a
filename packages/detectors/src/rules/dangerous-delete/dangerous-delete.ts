import { defineDetector } from "../../engine/define.js";
import { checkTargets } from "./targets.js";

export const dangerousDelete = defineDetector({
  id: "dangerous-delete",
  summary: "A delete or an overwrite that takes more than was meant",
  severity: "deny",
  programs: [],
  examples: {
    bad: ["rm -rf /usr"],
    good: ["rm -rf /tmp/build"],
  },
  check() {},
  checkCommand(context) {
    return checkTargets(context);
  },
});
