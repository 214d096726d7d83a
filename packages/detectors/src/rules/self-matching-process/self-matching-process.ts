import { defineDetector } from "../../engine/define.js";
import { perCheck } from "../../engine/state.js";
import { cureAll } from "./cure.js";
import { selfMatchOf, type Options, type SelfMatch } from "./matches.js";
import { respell } from "./respelling.js";
import type { Context } from "../../types.js";
import { remedy, spell } from "../../shared/wording.js";

const BRACKET = "In place of this search, and any like it, use a pattern that does not match its own text:";
const MENTIONED =
  "A bracket cannot help while the pattern also matches other text in this command, even a comment. " +
  "Run the search in a call of its own, with one letter in brackets.";
const FILTER = 'Put "grep -v grep |" before the search, to drop this command\'s own lines.';
const BY_PID = 'If you start the process yourself, keep its PID (PID=$!) and test that with kill -0 "$PID".';
const BY_PID_TO_SIGNAL = 'If you start the process yourself, keep its PID (PID=$!) and use kill "$PID".';

/** One corrected command serves all the findings. */
const cures = perCheck((): { tried: boolean; remedy?: string } => ({ tried: false }));

/** What to change, where the command cannot be corrected as a whole. */
function advice({ search, patterns, filterable }: SelfMatch, context: Context<Options>): string[] {
  if (filterable) return [FILTER];
  const respelling = respell(search, patterns, context);
  const command = respelling.kind === "works" ? spell(respelling.argv) : undefined;
  if (command !== undefined) return [remedy(BRACKET, command)];
  return respelling.kind === "mentioned" ? [MENTIONED] : [];
}

function fixFor(match: SelfMatch, context: Context<Options>): string {
  const cure = cures(context);
  if (!cure.tried) cure.remedy = cureAll(context);
  cure.tried = true;
  const byPid = match.search.program === "pkill" ? BY_PID_TO_SIGNAL : BY_PID;
  if (cure.remedy === undefined) return [...advice(match, context), byPid].join("\n");
  return match.waits ? `${cure.remedy}\n${byPid}` : cure.remedy;
}

export const selfMatchingProcess = defineDetector<Options>({
  id: "self-matching-process",
  summary: "A search of the process table that finds the command doing the search",
  severity: "deny",
  programs: ["pgrep", "pkill", "pidwait", "ps"],
  defaults: { commandInArgv: true },
  examples: {
    bad: [
      "until ! pgrep -f job.sh; do sleep 10; done",
      "pkill -f dev-server; echo stopped",
      "pgrep -f '[v]ite|webpack'",
      "ps aux | grep worker && echo up",
    ],
    good: ["pgrep -f '[j]ob.sh'", "pkill -x vite", 'kill -0 "$PID"', "ps aux | grep worker | grep -v grep"],
  },
  check(call, context) {
    const match = selfMatchOf(call, context);
    if (!match) return;
    const { message, severity, span } = match;
    context.report({ message, fix: fixFor(match, context), severity, span });
  },
});
