import { defineDetector } from "../../engine/define.js";
import { checkCounts, mayMiscount } from "./counts/counts.js";
import { checkPlatform } from "./platform/platform.js";
import { checkSearch, isSearcher } from "./searches/searches.js";

export const wrongUsage = defineDetector({
  id: "wrong-usage",
  summary: "An option or a pattern that means something else to the program, so that its answer is wrong",
  severity: "deny",
  // Each part picks its own programs.
  programs: ["*"],
  examples: {
    bad: ["rg -rn parseArgs src"],
    good: ["grep -rn parseArgs src"],
  },
  check(call, context) {
    if (isSearcher(call)) checkSearch(call, context);
    if (mayMiscount(call)) checkCounts(call, context);
    return checkPlatform(call, context);
  },
});
