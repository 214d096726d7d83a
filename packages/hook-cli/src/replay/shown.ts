import type { Finding } from "@foreshell/detectors";
import { mask, type Masked } from "../ledger/secrets/mask.js";
import { excerpter } from "../output/excerpt.js";
import type { Paint } from "../output/style.js";
import { visible } from "../output/visible.js";
import type { Outcome } from "./outcome.js";

const COLOURS = { deny: "red", repair: "green", warn: "yellow" } as const;

export type ShownFinding = Finding & { readonly repaired?: true };

/** The findings on the command as written. Of a repaired command, all that refused it or had edits are marked. */
export function findingsOf({ findings, cured }: Outcome): ShownFinding[] {
  const isRepaired = ({ severity, edits }: Finding): boolean => cured.length > 0 && (severity === "deny" || !!edits);
  return findings.map((finding) => (isRepaired(finding) ? { ...finding, repaired: true } : finding));
}

/** The finding without secrets, and with its place in the masked command. Edits may hold part of a secret, so they go. */
export function maskedFinding(finding: ShownFinding, command: Masked): ShownFinding {
  return {
    ...finding,
    edits: undefined,
    message: mask(finding.message, command.secrets).text,
    fix: mask(finding.fix, command.secrets).text,
    start: command.offsetOf(finding.start),
    end: command.offsetOf(finding.end),
  };
}

export function labelOf({ repaired, severity }: ShownFinding): keyof typeof COLOURS {
  return repaired ? "repair" : severity;
}

export function showFinding(command: string, finding: ShownFinding, paint: Paint): string {
  const { text, underline } = excerpter(command)(finding.start, finding.end);
  const label = labelOf(finding);
  const colour = COLOURS[label];
  const heading = `${paint(colour, label)} ${paint("bold", finding.detector)}`;
  return `${heading}\n  │ ${text}\n  │ ${paint(colour, underline)}\n  ${visible(finding.message)}`;
}
