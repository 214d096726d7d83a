import type { Finding } from "@foreshell/detectors";
import { mask, type Masked } from "../ledger/secrets/mask.js";
import { excerpter } from "../output/excerpt.js";
import type { Paint } from "../output/style.js";
import { visible } from "../output/visible.js";

/** The finding without secrets, and with its place in the masked command. */
export function maskedFinding(finding: Finding, command: Masked): Finding {
  return {
    ...finding,
    message: mask(finding.message, command.secrets).text,
    fix: mask(finding.fix, command.secrets).text,
    start: command.offsetOf(finding.start),
    end: command.offsetOf(finding.end),
  };
}

export function showFinding(command: string, finding: Finding, paint: Paint): string {
  const { text, underline } = excerpter(command)(finding.start, finding.end);
  const colour = finding.severity === "deny" ? "red" : "yellow";
  const heading = `${paint(colour, finding.severity)} ${paint("bold", finding.detector)}`;
  return `${heading}\n  │ ${text}\n  │ ${paint(colour, underline)}\n  ${visible(finding.message)}`;
}
