import { isatty } from "node:tty";
import { check } from "@foreshell/detectors";
import { repair } from "@foreshell/detectors/internal";
import { showResult } from "../../output/findings.js";
import { crashesToTell, crashNotice } from "../../output/for-agent.js";
import { painter } from "../../output/style.js";
import { visibleJson, visibleLines } from "../../output/visible.js";
import { systemPorts } from "../../ports/index.js";
import { print, printError } from "../../system/io.js";
import { projectAround } from "../../system/project.js";
import { readArguments } from "../arguments.js";
import { readConfig, readSource, SURROUNDING_HELP, SURROUNDING_OPTIONS, surroundingsHere } from "../subject.js";

export const help = `Usage: foreshell check [options] [COMMAND | -]

Reports what is wrong with a shell command, without running it. With - or no COMMAND, reads it from stdin.

Options:
  --json            Print { verdict, findings, gaps }, and waived if a comment waives a finding
  --fix             Print the command with the findings' edits applied, and on stderr what is still wrong with it.
                    With --json, add it as command; the rest is then about that command
${SURROUNDING_HELP}
  --background      The agent would run it in the background

Exit status: 0 if it is allowed or only warned about, 1 if it is denied, 2 on misuse.
With --fix, that is said of the command that is printed.
`;

/** A pipe or a file gets the very text, to be run. Only a terminal is kept from control characters. */
function printCommand(command: string): void {
  const text = isatty(1) ? visibleLines(command) : command;
  print(text.endsWith("\n") ? text : `${text}\n`);
}

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, {
    flags: ["--json", "--fix", "--background"],
    values: SURROUNDING_OPTIONS,
  });
  const surroundings = await surroundingsHere(given);
  const options = {
    ...surroundings,
    ...projectAround(surroundings.cwd),
    ports: systemPorts,
    background: given.has("--background"),
    ...(await readConfig(given.value("--config"), surroundings.cwd)),
  };
  const source = readSource(given);
  const asWritten = { command: source, result: await check(source, options) };
  const fixes = given.has("--fix");
  const { command, result } = (fixes && (await repair(source, asWritten.result, options))) || asWritten;
  const { verdict, findings, gaps, waived, crashes } = result;
  for (const crash of crashesToTell(crashes)) printError(`foreshell: ${crashNotice(crash, verdict === "deny")}\n`);
  if (given.has("--json")) {
    print(visibleJson({ ...(fixes && { command }), verdict, findings, gaps, waived }));
  } else if (fixes) {
    printCommand(command);
    if (findings.length > 0) printError(showResult(command, result, (_style, text) => text));
  } else {
    print(showResult(source, result, painter()));
  }
  return verdict === "deny" ? 1 : 0;
}
