// What the detectors have said, and what becomes of a call that one of them could not judge.
import type { Analysis, Gap } from "@foreshell/analysis";
import type { ParseOptions, Span } from "@foreshell/lexer";
import { usableEdits } from "./edits.js";
import { isSeverity, unknownSeverity } from "./mistakes.js";
import { MissingPort } from "./ports.js";
import type { Setting } from "./settings.js";
import { waiverAdvice, waiversIn, type Waivers } from "./waivers.js";
import type { CheckResult, Crash, Detector, Finding, Report, Undecided, WaivedFinding } from "../types.js";
import { causeOf } from "../shared/wording.js";

/** What was put to a detector. `turn` counts the questions, and so does not depend on when the answers come. */
export interface Question extends Span {
  readonly turn?: number;
}

type Reported<Found> = Map<string, { readonly found: Found; readonly turn: number }>;

function inSourceOrder<Found extends Span>(reported: Reported<Found> | undefined): Found[] {
  if (!reported) return [];
  const sorted = [...reported.values()].sort(
    (one, other) => one.found.start - other.found.start || one.turn - other.turn,
  );
  return sorted.map(({ found }) => found);
}

/** An unrolled loop lists one command many times, so repeats are dropped. */
export class Results {
  // Each is made when it gets its first entry, which most checks never come to.
  private findings: Reported<Finding> | undefined;
  private crashes: Map<string, Crash> | undefined;
  private undecided: Map<string, Undecided> | undefined;
  private waived: Reported<WaivedFinding> | undefined;
  /** Read at the first finding. */
  private waivers: Waivers | undefined;

  /** `source` is the command, whose comments may waive a finding and to which edits apply. */
  constructor(
    private readonly source = "",
    private readonly parsing?: ParseOptions,
  ) {}

  report(detector: Detector, setting: Setting, place: Question, report: Report): void {
    // It is thrown into the detector, which then fails as it would for any other reason.
    if (report.severity !== undefined && !isSeverity(report.severity))
      throw new TypeError(unknownSeverity("a report", report.severity));
    if (report.uncertain && (!detector.failClosed || setting.failsOpen)) return;
    const lenient = report.uncertain && "failClosed" in setting.options && setting.options.failClosed === false;
    const severity = setting.severity === "deny" && report.severity !== "warn" && !lenient ? "deny" : "warn";
    if (severity === "warn" && !setting.warnings) return;
    const { message, fix, kind, span: { start, end } = place } = report;
    const key = `${detector.id} ${severity} ${start} ${end} ${message}`;
    if (this.findings?.has(key)) return;
    const finding: Finding = { detector: detector.id, severity, message, fix, start, end, ...(kind && { kind }) };

    const { turn = Number.MAX_SAFE_INTEGER } = place;
    const { waivable } = setting;
    const reason = (this.waivers ??= waiversIn(this.source, this.parsing)).get(detector.id);
    if (waivable && reason) {
      (this.waived ??= new Map()).set(key, { found: { ...finding, reason }, turn });
      return;
    }
    const refusal = {
      detector: detector.id,
      waivable,
      mayBeMeant: report.mayBeMeant === true,
      tried: reason !== undefined,
    };
    const advice = severity === "deny" ? waiverAdvice(refusal) : undefined;
    const edits = usableEdits(report.edits, this.source);
    const found = { ...finding, ...(advice && { fix: `${fix}\n${advice}` }), ...(edits && { edits }) };
    (this.findings ??= new Map()).set(key, { found, turn });
  }

  crash(detector: string, message: string): void {
    (this.crashes ??= new Map()).set(`${detector} ${message}`, { detector, message });
  }

  failed(detector: Detector, setting: Setting, place: Question, error: unknown): void {
    if (error instanceof MissingPort) {
      const entry = { detector: detector.id, port: error.port, start: place.start, end: place.end };
      (this.undecided ??= new Map()).set(JSON.stringify(entry), entry);
      return;
    }
    this.crash(detector.id, causeOf(error));
    this.report(detector, setting, place, {
      message: `This command could not be checked: ${causeOf(error)}`,
      fix: `Run it again in a separate call. If that fails too, tell the user that ${detector.id} is failing, and why.`,
      uncertain: true,
    });
  }

  skipped(detector: Detector, setting: Setting, gap: Gap, command: string): void {
    this.report(detector, setting, gap.span, {
      message: `Text that names \`${command}\` could not be checked: ${gap.message}.`,
      fix: `${gap.kind === "syntax" ? "Correct the syntax" : "Simplify the command"}, or run \`${command}\` in a separate call.`,
      uncertain: true,
    });
  }

  finish({ gaps, writes }: Pick<Analysis, "gaps" | "writes">): CheckResult {
    const findings = inSourceOrder(this.findings);
    const strongest = findings.some((finding) => finding.severity === "deny") ? "deny" : "warn";
    const verdict = findings.length === 0 ? "allow" : strongest;
    const crashes = this.crashes ? [...this.crashes.values()] : [];
    const undecided = this.undecided ? [...this.undecided.values()] : [];
    if (!this.waived) return { verdict, findings, gaps, writes, crashes, undecided };
    return { verdict, findings, waived: inSourceOrder(this.waived), gaps, writes, crashes, undecided };
  }
}
