import { check, type CheckOptions, type CheckResult, type Finding, type HostName } from "@foreshell/detectors";
import { repair } from "@foreshell/detectors/internal";
import { PROTOCOLS } from "../hosts/protocols.js";

/** What the hook would have done with a command. */
export interface Outcome {
  /** The findings on the command as it was written. */
  readonly findings: readonly Finding[];
  /** The result for the command that would have gone on: the repaired one, if any. */
  readonly result: CheckResult;
  /** The findings that a repair would have cured. */
  readonly cured: readonly Finding[];
}

/** A host that can rewrite a command is taken to be a release that does, under a current registration. */
export async function outcomeOf(
  command: string,
  options: CheckOptions & { readonly host: HostName; readonly repair: boolean },
): Promise<Outcome> {
  const result = await check(command, options);
  const { findings } = result;
  const mayRepair = options.repair && PROTOCOLS[options.host].rewrite && findings.some(({ edits }) => edits);
  const repaired = mayRepair ? await repair(command, result, options) : undefined;
  if (!repaired || repaired.result.verdict === "deny") return { findings, result, cured: [] };
  return { findings, result: repaired.result, cured: repaired.cures.map(({ finding }) => finding) };
}
