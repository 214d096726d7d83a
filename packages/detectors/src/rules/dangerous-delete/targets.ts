// A delete that takes a vital folder: as it is written, after an empty value, or after a failed `cd`.
import {
  analyzeLike,
  deletionsOf,
  isScriptFile,
  type Deletion,
  type Emptiness,
  type Move,
} from "@foreshell/analysis/internal";
import { mustStopAt } from "../../engine/cut.js";
import { correction } from "../../shared/correction.js";
import { excerpt, mention } from "../../shared/wording.js";
import type { Context, Report } from "../../types.js";
import { failingMove } from "./failed-cd.js";
import { heeding, isPartOfPath, requiring } from "./guards.js";
import { lossOf, type Loss } from "./losses.js";

const ADVICE: Readonly<Record<Loss["kind"], string>> = {
  system: "Name only the files or folders that have to go. If it is really meant, ask the user to run it.",
  project: "Name only the files or folders that have to go.",
  here: "Name only the files or folders that have to go.",
  repository: "Leave .git out of the delete. To start a new history, move it out of the checkout instead.",
};

function commandOf({ by }: Deletion, { source }: Context<unknown>): string {
  return `\`${excerpt(source.slice(by.span.start, by.span.end))}\``;
}

function outright({ what, kind, link }: Loss, deletion: Deletion, context: Context<unknown>): Report {
  const route = link === undefined ? "" : `, since ${link} is a symbolic link that it follows`;
  return {
    message: `${commandOf(deletion, context)} deletes ${what}${route}.`,
    fix: link === undefined ? ADVICE[kind] : "To remove only the link, name it with no slash after it.",
    mayBeMeant: kind !== "system",
  };
}

function conditionOf(empty: Emptiness, { source }: Context<unknown>): string {
  if (empty.kind === "variable") return `$${empty.name} is empty`;
  if (empty.kind === "branch") return "the variable in its path is left empty";
  return `\`${excerpt(source.slice(empty.span.start, empty.span.end))}\` fails or prints nothing`;
}

function whenEmpty(empty: Emptiness, { what }: Loss, deletion: Deletion, context: Context<unknown>): Report {
  const edits = requiring(empty, deletion, context);
  const isNamed = empty.kind === "variable" && Number.isNaN(Number(empty.name));
  const reminder = isNamed && !isScriptFile(context.source) ? " Variables do not last from one call to the next." : "";
  const name = empty.kind === "variable" ? empty.name : "name";
  return {
    message: `If ${conditionOf(empty, context)}, ${commandOf(deletion, context)} deletes ${what}.${reminder}`,
    fix: edits
      ? correction("Have the shell stop when the value is empty:", context.source, edits)
      : `Hold the value in a variable and write it as \${${name}:?}, which stops the shell when it is empty.`,
  };
}

function afterFailure(move: Move, deletion: Deletion, context: Context<unknown>): Report {
  const edits = heeding(move, deletion, context);
  const { status, argv } = move.by;
  const isIgnored = status.kind !== "hidden" && status.errexitIgnored;
  const reminder = isIgnored ? " `set -e` does nothing in this agent's shell." : "";
  return {
    message: `If ${mention(argv)} fails, ${commandOf(deletion, context)} still runs, and deletes in the wrong folder.${reminder}`,
    fix: edits
      ? correction("Delete only once the directory has changed:", context.source, edits)
      : "Put `|| exit` straight after the cd, or name the folder in the delete itself.",
  };
}

async function judge(deletion: Deletion, context: Context<unknown>): Promise<Report | undefined> {
  // The analysis lists both sides of `[ -n "$a" ]`, even where it knows that $a is empty.
  const blanks = deletion.blanks.filter(({ name, by }) => isPartOfPath(name, by, context));
  if (blanks.some(({ tested }) => tested)) return undefined;
  const known: Emptiness | undefined = blanks[0] && { kind: "variable", name: blanks[0].name };
  const targets = deletion.targets.map((target) => (known && !target.empty ? { ...target, empty: known } : target));

  for (const target of targets.toSorted((left, right) => Number(!!left.empty) - Number(!!right.empty))) {
    const loss = await lossOf(target, deletion, context);
    if (!loss) continue;
    return target.empty ? whenEmpty(target.empty, loss, deletion, context) : outright(loss, deletion, context);
  }
  const move = await failingMove(deletion, context);
  return move && afterFailure(move, deletion, context);
}

async function judgeAll(
  first: Deletion,
  rest: Iterator<Deletion, undefined>,
  context: Context<unknown>,
): Promise<void> {
  const reported = new Set<number>();
  for (let deletion: Deletion | undefined = first; deletion; deletion = rest.next().value) {
    const { span } = deletion.by;
    if (mustStopAt(span.start, context)) return;
    const report = reported.has(span.start) ? undefined : await judge(deletion, context);
    if (!report) continue;
    reported.add(span.start);
    context.report({ ...report, span });
  }
}

export function checkTargets(given: Context<unknown>): Promise<void> | undefined {
  const { source, analysis } = given;
  const context = isScriptFile(source) ? { ...given, analysis: analyzeLike(analysis, source) } : given;
  const { effects } = context.analysis;
  if (!effects.some(({ op }) => op === "remove")) return undefined;
  const deletions = deletionsOf(effects);
  const first = deletions.next().value;
  return first && judgeAll(first, deletions, context);
}
