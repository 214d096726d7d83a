import { allHosts } from "../../hosts/index.js";
import { diagnoseConfig, diagnoseGh, diagnoseHost, diagnoseState } from "../../install/diagnose.js";
import type { Diagnosis } from "../../install/diagnosis.js";
import { painter } from "../../output/style.js";
import { visible } from "../../output/visible.js";
import { UsageError } from "../../system/errors.js";
import { print } from "../../system/io.js";
import { readArguments } from "../arguments.js";

const COLOURS = { ok: "green", note: "yellow", fault: "red" } as const;

export const help = `Usage: foreshell doctor [--config FILE]

Checks the config, tries each registered hook on a bad and a good command, and shows when it last really ran.
Also looks for settings that turn hooks off, and checks the state folder and gh.

Options:
  --config FILE   Check this config in place of .foreshell.json and your own

Exit status: 0 if nothing is at fault, 1 otherwise, 2 on misuse.
`;

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, { values: ["--config"] });
  if (given.operands.length > 0) throw new UsageError(`unexpected argument ${given.operands[0]}`);
  const paint = painter();
  let faults = 0;
  const section = (title: string, diagnoses: readonly Diagnosis[]): void => {
    if (diagnoses.length > 0) print(`${paint("bold", title)}\n`);
    for (const diagnosis of diagnoses) {
      print(`  ${paint(COLOURS[diagnosis.level], diagnosis.level.padEnd(5))}  ${visible(diagnosis.text)}\n`);
      if (diagnosis.level !== "ok") print(`         ${visible(diagnosis.remedy)}\n`);
      if (diagnosis.level === "fault") faults++;
    }
  };

  section("Config", await diagnoseConfig(given.value("--config")));
  let anyRegistered = false;
  for (const host of allHosts()) {
    const { registered, diagnoses } = await diagnoseHost(host);
    anyRegistered ||= registered;
    section(host.title, diagnoses);
  }
  if (!anyRegistered)
    section("Agents", [
      { level: "fault", text: "the hook is not registered with any agent", remedy: 'Run "foreshell install".' },
    ]);
  section("State", [diagnoseState()]);
  section("GitHub CLI", [diagnoseGh()]);
  print(faults === 0 ? "\nNo faults.\n" : `\n${faults} ${faults === 1 ? "fault" : "faults"}.\n`);
  return faults === 0 ? 0 : 1;
}
