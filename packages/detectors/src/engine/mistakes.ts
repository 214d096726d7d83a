// What a compiler would have caught, in a detector or a config that is written in JavaScript.
import type { Config, Detector, Severity } from "../types.js";

export function isSeverity(value: unknown): value is Severity {
  return value === "deny" || value === "warn" || value === "off";
}

/** `owner` is whose severity it is: "the report". */
export function unknownSeverity(owner: string, value: unknown): string {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  const isDecision = value === "ask" || value === "approve";
  const advice = isDecision ? `; to ${value}, return that action from a hook's \`decide\`` : "";
  return `${owner} has the severity ${shown}, which does not exist: there are deny, warn and off${advice}`;
}

export function mistakeInDetector(detector: Partial<Detector>): string | undefined {
  const { severity, programs, check, checkCommand, checkTurn } = detector;
  if (!isSeverity(severity)) return unknownSeverity("the detector", severity);
  if (check && !Array.isArray(programs)) return "the detector has `check`, but no list of `programs` to call it for";
  if (!check && !checkCommand && !checkTurn) return "the detector has neither `check` nor `checkCommand`";
  if (!check && programs?.length) return "the detector has `programs`, but no `check` to call for them";
  return undefined;
}

export function mistakeInSetting({ id }: Detector, config: Config): string | undefined {
  const given = config.detectors?.[id];
  const severity: unknown = typeof given === "object" ? given?.severity : given;
  return severity === undefined || isSeverity(severity) ? undefined : unknownSeverity("the config", severity);
}
