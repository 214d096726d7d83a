// Data that is deleted before it is safe elsewhere, or overwritten before it is read.
import { readingOf } from "@foreshell/analysis/internal";
import type { Context } from "../../../types.js";
import { checkCollisions } from "./collisions.js";
import { checkEmptied } from "./emptied.js";
import { checkTruncations } from "./truncations.js";
import { checkUnsavedDeletes } from "./unsaved-deletes.js";

export function checkUnsaved(context: Context<unknown>): Promise<void> | undefined {
  const { invocations, writes } = context.analysis;
  const copies = invocations.some((call) => readingOf(call)?.delivery);
  if (copies) checkUnsavedDeletes(context);
  if (writes.length > 0) checkTruncations(context);
  if (invocations.some((call) => readingOf(call)?.emptying)) checkEmptied(context);
  return copies ? checkCollisions(context) : undefined;
}
