import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";

/** One detector's strongest severity. Also holds each command in its fixes to all the detectors. */
export async function verdictOf(detector: string, command: string, options = {}) {
  const result = await check(command, { cwd: "/project", background: false, ...options });
  expect(result.crashes).toEqual([]);
  const findings = result.findings.filter((finding) => finding.detector === detector);
  const asAdvised = detector === "foreground-wait" ? { background: true } : {};
  // A spelling for the other platform is a fault of its own, with a fix of its own.
  const isOfPlatform = ({ kind }) => kind?.startsWith("platform");
  const isOtherFault = (finding) =>
    detector !== "wrong-usage" && isOfPlatform(finding) && result.findings.some(isOfPlatform);
  for (const line of findings.flatMap(({ fix }) => commandsIn(fix))) {
    const left = (await check(line, { cwd: "/project", ...options, ...asAdvised })).findings;
    expect(
      left.filter((finding) => !isOtherFault(finding)),
      line,
    ).toEqual([]);
  }
  if (findings.length === 0) return "allow";
  return findings.some(({ severity }) => severity === "deny") ? "deny" : "warn";
}

export const lines = (text: string) => text.trim().split(/\n\s*/);

/** One test for each command of a table, whose keys are the verdicts that these detectors must give. */
export function verdicts(name: string, options: object, table: Record<string, string[]>) {
  const rows = Object.entries(table).flatMap(([verdict, commands]) => commands.map((command) => [verdict, command]));
  describe(name, () => {
    test.for(rows)("%s: %s", async ([verdict, command]) => {
      expect(await check(command, options)).toMatchObject({ verdict, crashes: [], gaps: [] });
    });
  });
}
