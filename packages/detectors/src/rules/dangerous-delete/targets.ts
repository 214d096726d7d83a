import { textOf } from "@foreshell/analysis/internal";
import type { Context } from "../../types.js";

const VITAL = ["/", "/etc", "/usr"];

export function checkTargets({ analysis, report }: Context<unknown>): Promise<void> | undefined {
  for (const { op, path, recursive, span } of analysis.effects) {
    const text = textOf(path) ?? "";
    if (op !== "remove" || !recursive || !VITAL.includes(text)) continue;
    report({ message: `This deletes ${text}, which the system needs.`, fix: "Name only what has to go.", span });
  }
  return undefined;
}
