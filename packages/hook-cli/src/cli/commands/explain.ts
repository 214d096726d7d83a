import { analyze } from "@foreshell/analysis";
import { analyzeOptionsOf } from "@foreshell/detectors/internal";
import { analysisJson } from "../../output/analysis-json.js";
import { showAnalysis } from "../../output/explanation.js";
import { painter } from "../../output/style.js";
import { visibleJson } from "../../output/visible.js";
import { print } from "../../system/io.js";
import { readArguments } from "../arguments.js";
import { readConfig, readSource, SURROUNDING_HELP, SURROUNDING_OPTIONS, surroundingsHere } from "../subject.js";

export const help = `Usage: foreshell explain [options] [COMMAND | -]

Shows what a shell command would run, read, write and remove, without running it.
With - or no COMMAND, reads it from stdin. Text between ‹ and › is known only when the command runs.

Options:
  --json            Print { invocations, writes, gaps, effects }; an unknown value is null
${SURROUNDING_HELP}

Exit status: 0, or 2 on misuse.
`;

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, { flags: ["--json"], values: SURROUNDING_OPTIONS });
  const surroundings = await surroundingsHere(given);
  const { cwd } = surroundings;
  const { config } = await readConfig(given.value("--config"), cwd);
  const source = readSource(given);
  const analysis = analyze(source, analyzeOptionsOf({ ...surroundings, config }));
  print(given.has("--json") ? visibleJson(analysisJson(analysis)) : showAnalysis(source, analysis, cwd, painter()));
  return 0;
}
