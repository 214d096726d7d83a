// Data that is deleted before it is safe elsewhere, or overwritten before it is read.
import type { Context } from "../../../types.js";
import { checkCollisions } from "./collisions.js";
import { checkEmptied } from "./emptied.js";
import { checkTruncations } from "./truncations.js";
import { checkUnsavedDeletes } from "./unsaved-deletes.js";

export function checkUnsaved(context: Context<unknown>): void | Promise<void> {
  checkUnsavedDeletes(context);
  checkTruncations(context);
  checkEmptied(context);
  return checkCollisions(context);
}
