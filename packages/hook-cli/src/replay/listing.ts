// Every call that has a finding, with what the transcript says became of it. Secrets are masked as they come in.
import type { CheckOptions } from "@foreshell/detectors";
import type { ResultEvent } from "../hosts/transcript.js";
import { mask } from "../ledger/secrets/mask.js";
import type { Paint } from "../output/style.js";
import { visible } from "../output/visible.js";
import type { PastCall, PastResult } from "./calls.js";
import type { Outcome } from "./outcome.js";
import { findingsOf, maskedFinding, showFinding, type ShownFinding } from "./shown.js";

/** Of a longer output, this much of the start is kept, and as much of the end. */
const OUTPUT_END = 2000;
const OUTPUT_LINES = 8;
const COMMAND_LINES = 12;
const LONGEST_LINE = 200;

interface Listed {
  readonly place: Pick<CheckOptions, "host" | "shell" | "cwd" | "background"> & { file: string; time?: string };
  readonly command: string;
  readonly secrets: readonly string[];
  readonly findings: readonly ShownFinding[];
  result?: PastResult;
}

/** A background call has a result when it starts, and another, without output, when it ends. */
function addResult(listed: Listed, { ran, status, output }: PastResult): void {
  // Codex may say "still running" after it has recorded the end.
  if (status === undefined && listed.result?.status !== undefined) return;
  const { text } = mask(output, listed.secrets);
  const kept = text.length > 2 * OUTPUT_END ? `${text.slice(0, OUTPUT_END)}\n…\n${text.slice(-OUTPUT_END)}` : text;
  listed.result = { ran, status, output: kept || (listed.result?.output ?? "") };
}

function outcomeOf(result: PastResult | undefined): string {
  if (!result) return "no result was recorded";
  if (!result.ran) return "it did not run";
  return result.status === undefined ? "it ran; no exit status was recorded" : `exit status ${result.status}`;
}

/** The first and the last lines, `most` in all. */
function abridged(text: string, most: number, gutter: string): string[] {
  const lines = text.trim() === "" ? [] : text.trimEnd().split(/\r?\n/);
  if (lines.length > most + 1) lines.splice(most / 2, lines.length - most, "…");
  return lines.map((line) => gutter + visible(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
}

function showCall({ place, command, findings, result }: Listed, paint: Paint): string {
  const details = [place.file, place.time, place.host, place.shell, place.background && "background"];
  return [
    paint("dim", visible(details.filter(Boolean).join("  "))),
    ...abridged(command, COMMAND_LINES, "  $ "),
    ...findings.map((finding) => showFinding(command, finding, paint)),
    `${paint("bold", "result")} ${outcomeOf(result)}`,
    ...abridged(result?.output ?? "", OUTPUT_LINES, "  > "),
  ].join("\n");
}

export class Listing {
  private readonly calls: Listed[] = [];
  /** By file, and then by the id of the call. */
  private readonly byId = new Map<string, Map<string, Listed>>();

  add(file: string, call: PastCall, { host, shell, cwd, background }: CheckOptions, outcome: Outcome): void {
    const findings = findingsOf(outcome);
    if (findings.length === 0) return;
    const command = mask(call.command);
    const listed: Listed = {
      place: { file, time: call.time, host, shell, cwd, background },
      command: command.text,
      secrets: command.secrets,
      findings: findings.map((finding) => maskedFinding(finding, command)),
    };
    this.calls.push(listed);
    if (call.result) addResult(listed, call.result);
    if (call.id !== "") this.byId.set(file, (this.byId.get(file) ?? new Map<string, Listed>()).set(call.id, listed));
  }

  addResult(file: string, result: ResultEvent): void {
    const listed = this.byId.get(file)?.get(result.id);
    if (listed) addResult(listed, result);
  }

  json(): object[] {
    return this.calls.flatMap(({ place, command, findings, result }) =>
      findings.map((finding) => ({
        ...finding,
        command,
        ...place,
        result: result ? { ...result, status: result.status ?? null } : null,
      })),
    );
  }

  text(paint: Paint): string {
    return this.calls.map((listed) => `${showCall(listed, paint)}\n\n`).join("");
  }
}
