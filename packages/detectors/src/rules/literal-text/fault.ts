import type { Edit } from "../../shared/correction.js";

export interface Fault {
  readonly message: string;
  readonly advice: string;
  readonly severity?: "warn" | undefined;
  /** The text may be what its writer wants. */
  readonly mayBeMeant?: boolean;
  edits(): Edit[] | undefined;
}
