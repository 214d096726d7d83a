import type { Verdict } from "@foreshell/detectors";
import type { Step } from "../positions/table.js";
import type { Shell } from "../positions/text.js";

/** "fire" is met by anything but silence or an approval. A rewrite also meets "deny" and "warn", and a question "deny". */
export type Expectation = Verdict | "fire" | "ask" | "approve" | "not-approved" | "rewrite";

export interface Case {
  readonly command: string;
  readonly expect: Expectation;
  /** Bash unless given. */
  readonly shell?: Shell | undefined;
  /** What it must be rewritten to. */
  readonly to?: string | undefined;
}

export interface Answer {
  /** "fault" when there is no verdict to trust: a crash, a hang, a lookup that could not be made. */
  readonly verdict: Verdict | "rewrite" | "fault";
  /** The refusal is a question to the user. */
  readonly asks?: boolean;
  /** The host would skip its permission check. */
  readonly approves?: boolean;
  /** The command that would run instead. */
  readonly rewritten?: string;
  /** What was said, or what went wrong. */
  readonly detail?: string;
  /** Asking again would be slow or useless, so the run ends here and nothing is shrunk. */
  readonly fatal?: boolean;
}

export type Judge = (command: string) => Promise<Answer>;

export type Direction =
  | "missed"
  | "fired-on-data"
  | "fired-on-quiet"
  | "wrong-verdict"
  | "not-approved"
  | "wrongly-approved"
  | "wrong-rewrite"
  | "fault";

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
