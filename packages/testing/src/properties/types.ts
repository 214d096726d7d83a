import type { Verdict } from "@foreshell/detectors";
import type { Step } from "../positions/table.js";

export interface Case {
  readonly command: string;
  /** "fire" is met by a refusal or a warning. A rewrite meets all but "allow". */
  readonly expect: Verdict | "fire";
}

export interface Answer {
  /** "fault" when there is no verdict to trust: a crash, a hang, a lookup that could not be made. */
  readonly verdict: Verdict | "rewrite" | "fault";
  /** What was said, or what went wrong. */
  readonly detail?: string;
  /** Asking again would be slow or useless, so the run ends here and nothing is shrunk. */
  readonly fatal?: boolean;
}

export type Judge = (command: string) => Promise<Answer>;

export type Direction = "missed" | "fired-on-data" | "fired-on-quiet" | "wrong-verdict" | "fault";

/** A case in some positions, and the answer that it should not have had. */
export interface Failure {
  readonly direction: Direction;
  readonly command: string;
  readonly steps: readonly Step[];
  /** The command in its positions. */
  readonly text: string;
  readonly expected: Case["expect"];
  readonly answer: Answer;
}
