import { check } from "@foreshell/detectors";
import { showResult } from "../../output/findings.js";
import { crashNotice } from "../../output/for-agent.js";
import { painter } from "../../output/style.js";
import { visibleJson } from "../../output/visible.js";
import { systemPorts } from "../../ports/index.js";
import { print, printError } from "../../system/io.js";
import { readArguments } from "../arguments.js";
import { readConfig, readSource, SURROUNDING_HELP, SURROUNDING_OPTIONS, surroundingsHere } from "../subject.js";

export const help = `Usage: foreshell check [options] [COMMAND | -]

Reports what is wrong with a shell command, without running it. With - or no COMMAND, reads it from stdin.

Options:
  --json            Print { verdict, findings, gaps }, and waived if a comment waives a finding
${SURROUNDING_HELP}
  --background      The agent would run it in the background

Exit status: 0 if it is allowed or only warned about, 1 if it is denied, 2 on misuse.
`;

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, {
    flags: ["--json", "--background"],
    values: SURROUNDING_OPTIONS,
  });
  const surroundings = await surroundingsHere(given);
  const options = {
    ...surroundings,
    ports: systemPorts,
    background: given.has("--background"),
    ...(await readConfig(given.value("--config"), surroundings.cwd)),
  };
  const source = readSource(given);
  const result = await check(source, options);
  const { verdict, findings, gaps, waived, crashes } = result;
  for (const crash of crashes) printError(`foreshell: ${crashNotice(crash, verdict === "deny")}\n`);
  print(given.has("--json") ? visibleJson({ verdict, findings, gaps, waived }) : showResult(source, result, painter()));
  return verdict === "deny" ? 1 : 0;
}
