import { defineDetector } from "../../engine/define.js";
import { MissingPort } from "../../engine/ports.js";
import { mention } from "../../shared/wording.js";
import type { Context, ContextPorts, Report } from "../../types.js";
import { lossesIn, mayLoseWork } from "./losses.js";
import { fixFor, listOf } from "./wording.js";

/** One report for the whole command, since one copy has to keep what all of its steps would lose. */
async function reportOn(context: Context<unknown>): Promise<Report | undefined> {
  const losses = await lossesIn(context);
  const [first] = losses;
  if (!first) return undefined;
  const contents = losses.flatMap((loss) => loss.contents);
  const steps = mention(first.call.argv) + (losses.length > 1 ? ", with what follows it," : "");
  const [list, fix] = await Promise.all([listOf(contents, context), fixFor(contents, context)]);
  const message = `${steps} would discard work that is in no commit or stash: ${list}.`;
  return { message, fix, span: first.call.span, mayBeMeant: true };
}

/** When a lookup fails there is nothing to say, not even that it failed. Any other error is a crash as usual. */
async function judge(context: Context<unknown>): Promise<void> {
  const failures = new Set<unknown>();
  const watched =
    <Question, Answer>(port: (question: Question) => Promise<Answer>) =>
    (question: Question): Promise<Answer> =>
      port(question).catch((error: unknown) => {
        if (!(error instanceof MissingPort)) failures.add(error);
        throw error;
      });
  const given = context.ports;
  const ports: ContextPorts = {
    readFile: watched((path) => given.readFile(path)),
    locatePath: watched((path) => given.locatePath(path)),
    query: watched((query) => given.query(query)),
    listFolder: given.listFolder && watched(given.listFolder),
  };
  try {
    const report = await reportOn({ ...context, ports });
    if (report) context.report(report);
  } catch (error) {
    if (!failures.has(error)) throw error;
  }
}

export const discardedWork = defineDetector({
  id: "discarded-work",
  summary: "A reset, checkout, clean or delete that would lose what is not committed",
  severity: "deny",
  examples: {
    bad: ["git -C edited reset --hard"],
    good: ["git -C edited commit -am Draft && git -C edited reset --hard"],
  },
  checkCommand(context) {
    return mayLoseWork(context) ? judge(context) : undefined;
  },
});
