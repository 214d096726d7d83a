import type { Invocation, InvocationRange, SeenStatus } from "@foreshell/analysis";
import type { Edit } from "../../shared/correction.js";

/** One way in which a status is lost. */
export interface Fault {
  /** The step whose status it is. */
  readonly step: Invocation;
  readonly refuses: boolean;
  readonly message: string;
  /** Worked out only for a fault that is reported. */
  cure(): Cure;
}

export interface Cure {
  /** What to do, as a sentence without its full stop. */
  readonly advice: string;
  /** Undefined where the command cannot be edited, as in the string of `bash -c`. */
  readonly edits: readonly Edit[] | undefined;
  /** The command can run under narrow allow rules, and with the edits it cannot. */
  readonly needsApproval?: boolean;
  /** In that case: its start, to be run as a call of its own. */
  readonly firstCall?: string | undefined;
}

/** What runs, or does not, depending on a status. */
export function dependents({ gates }: SeenStatus): readonly InvocationRange[] {
  const sides = [...gates.onSuccess, ...gates.onFailure];
  // The sides leave out what depends on it through a value: `rc=$?; [ $rc = 0 ] && git push`.
  return sides.length > 0 ? sides : [gates];
}
