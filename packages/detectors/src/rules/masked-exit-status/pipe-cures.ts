// How to give a pipeline the status of the step in it. `set -o pipefail` is never the way: it needs approval, fails on
// a `grep -v` that has nothing to print, and turns `| head` into status 141.
import type { HiddenStatus, Invocation } from "@foreshell/analysis";
import type { Command, Pipeline, Statement } from "@foreshell/lexer";
import { insertion, outlineOf, parametersIn } from "../../shared/outline.js";
import { respeltStatusArray, statusOfStage } from "../../shared/status-array.js";
import { failOnHttpErrors, firstRestoration, mustStayPlain, passesHttpErrors } from "../../shared/stopping.js";
import type { Context } from "../../types.js";
import { drained } from "./broken-pipe.js";
import type { Cure } from "./fault.js";

const SHORTENING = ["tail", "head", "cat", "less", "more"];
const DROP = "Drop the pipe";

/** The stage only spares the agent some lines, so nothing is lost without it. */
function onlyShortens(stage: Command, call: Invocation | undefined): boolean {
  if (stage.kind !== "simple" || !call || !SHORTENING.includes(call.program ?? "")) return false;
  return call.stdout.kind === "caller" || call.stdout.kind === "pipe";
}

/** The statement after the one that ends with this pipeline, which is where its status can be read. */
function statementAfter(pipeline: Pipeline, context: Context<unknown>): Statement | undefined {
  const [place] = outlineOf(context).placesOf(pipeline);
  return place?.list[place.at]?.end === pipeline.end ? place.list[place.at + 1] : undefined;
}

export function cureArray({ span }: HiddenStatus, wrongName: string, context: Context<unknown>): Cure {
  const outline = outlineOf(context);
  const reads = outline.pipelineAt(span) ? outline.statements.flatMap((each) => parametersIn(each, wrongName)) : [];
  const edits = reads.flatMap((read) => respeltStatusArray(read, context) ?? []);
  const advice = "Read the first stage's status as `${pipestatus[1]}` in zsh, and as `${PIPESTATUS[0]}` in bash";
  return { advice, edits: edits.length > 0 && edits.length === reads.length ? edits : undefined };
}

/** The command up to the end of the pipeline, if it can end there. */
function upTo(pipeline: Pipeline, undo: string | undefined, context: Context<unknown>): string | undefined {
  const places = outlineOf(context).placesOf(pipeline);
  const start = context.source.slice(0, pipeline.end);
  // The body of a heredoc may come after the cut.
  if (places.length !== 1 || start.includes("<<")) return undefined;
  return undo === undefined ? start : `${start} && ${undo}`;
}

/** `keepsLast`: the status of the last stage means something too, as that of `jq` does and that of `grep -v` does not. */
export function curePipe(step: Invocation, status: HiddenStatus, keepsLast: boolean, context: Context<unknown>): Cure {
  const { source, shell, analysis } = context;
  const outline = outlineOf(context);
  const curl = passesHttpErrors(step) ? ", and give curl `-f` so that an HTTP error fails it" : "";
  const pipeline = outline.pipelineAt(status.span);
  const stages = pipeline?.commands ?? [];
  // A function's body lies outside the pipeline, and its call is taken to be the first stage.
  const own = Math.max(
    0,
    stages.findIndex(({ start, end }) => start <= step.span.start && step.span.end <= end),
  );
  const [first, stage, last] = [stages[0], stages[own], stages.at(-1)];
  if (!pipeline || !first || !stage || !last)
    return { advice: `${DROP}, or send the output to a file and filter that afterwards${curl}`, edits: undefined };

  const later = analysis.invocations.slice(step.index + 1, status.by.to);
  const callOf = ({ start }: Command): Invocation | undefined => later.find(({ span }) => span.start === start);
  const filters = stages.slice(own + 1);
  const isCaptured = callOf(last)?.stdout.kind !== "caller";
  const drops = !isCaptured && filters.every((filter) => onlyShortens(filter, callOf(filter)));
  const edits = failOnHttpErrors(step, context);
  const restoration = firstRestoration(status.pipeline.gates.onSuccess, context);
  const undo =
    restoration && outline.commandAt(restoration.span) && source.slice(restoration.span.start, restoration.span.end);

  let opening = undo ? "{ " : "";
  let advice = `${DROP}${curl}`;
  if (drops) {
    edits.push({ start: stage.end, end: last.end, text: pipeline.operators[own] === "|&" ? " 2>&1" : "" });
  } else {
    advice = `Keep the filter, and take the status from the stage that matters${curl}`;
    for (const filter of filters) edits.push(...(drained(callOf(filter), context) ?? []));
    const element = statusOfStage(own, shell);
    const next = status.pipeline.kind === "read" ? statementAfter(pipeline, context) : undefined;
    const reads = parametersIn(next, "?").slice(0, 1);
    for (const { start, end } of reads) edits.push({ start, end, text: element });
    if (reads.length === 0) {
      const test = keepsLast ? `"${element}${statusOfStage(stages.length - 1, shell)}" = 00` : `"${element}" = 0`;
      opening += "{ ";
      edits.push(insertion(last.end, `; [ ${test} ]; }`));
    }
  }
  if (opening) edits.push(insertion(first.start, opening));
  if (undo) {
    advice += `. Let \`${undo}\` run after a failure too`;
    edits.push(insertion(last.end, ` || { ${undo}; false; }; }`));
  }
  const needsApproval = (undo !== undefined || !drops) && mustStayPlain(context);
  return { advice, edits, needsApproval, firstCall: needsApproval ? upTo(pipeline, undo, context) : undefined };
}
