import { analyze } from "@foreshell/analysis";
import { analyzeOptionsOf } from "@foreshell/detectors/internal";
import { analysisJson } from "../../output/analysis-json.js";
import { showAnalysis } from "../../output/explanation.js";
import { painter } from "../../output/style.js";
import { visibleJson } from "../../output/visible.js";
import { print } from "../../system/io.js";
import { readArguments, type Arguments } from "../arguments.js";
import { subjectOfPayload, type Subject } from "../payload-subject.js";
import { readConfig, readSource, SURROUNDING_HELP, SURROUNDING_OPTIONS, surroundingsHere } from "../subject.js";

export const help = `Usage: foreshell explain [options] [COMMAND | -]

Shows what a shell command would run, read, write and remove, without running it.
With - or no COMMAND, reads it from stdin. Text between ‹ and › is known only when the command runs.

Options:
  --json            Print { invocations, writes, gaps, effects, … }, as foreshell/explain.schema.json describes
  --payload         Read any agent's hook payload on stdin, and take the command, agent, directory and shell from it
${SURROUNDING_HELP}

Exit status: 0, or 2 on misuse.
`;

async function subjectOfArguments(given: Arguments): Promise<Subject> {
  const surroundings = await surroundingsHere(given);
  return { command: readSource(given), surroundings, project: surroundings.cwd, gaps: [] };
}

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, { flags: ["--json", "--payload"], values: SURROUNDING_OPTIONS });
  const subject = await (given.has("--payload") ? subjectOfPayload(given) : subjectOfArguments(given));
  const { command, surroundings } = subject;
  const { cwd, projectRoot, host, shell } = surroundings;
  const { config } = await readConfig(given.value("--config"), subject.project);
  const source = command ?? "";
  const { invocations, writes, gaps, effects } = analyze(source, analyzeOptionsOf({ ...surroundings, config }));
  const analysis = { invocations, writes, gaps: [...subject.gaps, ...gaps], effects };
  const about = { command: command ?? null, cwd: cwd ?? null, projectRoot: projectRoot ?? null, host, shell };
  if (given.has("--json")) print(visibleJson({ ...analysisJson(analysis), ...about }));
  else print(showAnalysis(source, analysis, cwd, painter()));
  return 0;
}
