// What `explain` shows a person: what runs, what it touches, the files that it leaves, and why anything is unknown.
import { showValue } from "@foreshell/analysis";
import type { Analysis, Invocation, Sink, Value, Via, Write } from "@foreshell/analysis";
import { effectBranches } from "./effects.js";
import { showGaps } from "./findings.js";
import type { Paint } from "./style.js";
import { drawTree, type Branch } from "./tree.js";
import { showWord, unknowns } from "./values.js";
import { visible } from "./visible.js";

const STEP_LABELS = {
  subshell: "in a subshell",
  substitution: "in $(…)",
  backticks: "in backticks",
  "process-substitution": "in a process substitution",
  background: "in the background",
};
const SINK_LABELS = { discarded: "discarded", pipe: "piped", captured: "captured" };

function showSink(name: string, sink: Sink): string[] {
  if (sink.kind === "caller") return [];
  if (sink.kind !== "file") return [`${name} ${SINK_LABELS[sink.kind]}`];
  return [`${name} ${sink.append ? "appended to" : "to"} ${showWord(sink.path)}`];
}

function invocationBranch(call: Invocation, cwd: string | undefined, paint: Paint): Branch {
  const [program = "", ...words] = call.argv.map(showWord);
  const moved = !call.remote && (call.cwd.known ? call.cwd.text !== cwd : cwd !== undefined);
  const facts = [
    ...(call.remote ? ["remote"] : []),
    ...(moved ? [`in ${showWord(call.cwd)}`] : []),
    ...(call.stdin ? [`stdin ${showWord(call.stdin)}`] : []),
    ...showSink("stdout", call.stdout),
    ...showSink("stderr", call.stderr),
    ...(call.status.kind === "test" ? ["status tested"] : []),
    ...(call.status.kind === "hidden" ? ["status hidden by the pipeline"] : []),
  ];
  const paths = [call.stdout, call.stderr].flatMap((sink) => (sink.kind === "file" ? [sink.path] : []));
  return {
    label:
      [paint("bold", program), ...words].join(" ") + paint("dim", facts.length > 0 ? `  (${facts.join(", ")})` : ""),
    notes: unknowns([...call.argv, ...(moved ? [call.cwd] : []), ...(call.stdin ? [call.stdin] : []), ...paths], paint),
    children: [],
  };
}

function stepLabel(step: Exclude<Via, { invocation: Invocation }>): string {
  if (step.kind === "loop") return `${step.loop.keyword} loop, ${step.part}`;
  return step.kind === "function" ? `function ${visible(step.name)}` : STEP_LABELS[step.kind];
}

/** An invocation hangs from the one that runs it, and neighbours that are reached the same way share a branch. */
function invocationTree(invocations: readonly Invocation[], cwd: string | undefined, paint: Paint): Branch[] {
  const roots: Branch[] = [];
  const branches = new Map<Invocation, Branch>();
  const steps = new Map<Branch, Via>();
  for (const call of invocations) {
    let siblings = roots;
    const runner = call.via.findLastIndex((step) => "invocation" in step);
    for (const step of call.via.slice(Math.max(runner, 0))) {
      if ("invocation" in step) {
        siblings = branches.get(step.invocation)?.children ?? siblings;
        continue;
      }
      const label = paint("cyan", stepLabel(step));
      let branch = siblings.at(-1);
      const earlier = branch && steps.get(branch);
      const otherLoop = step.kind === "loop" && earlier?.kind === "loop" && earlier.loop !== step.loop;
      if (!branch || !earlier || branch.label !== label || otherLoop) {
        branch = { label, notes: [], children: [] };
        siblings.push(branch);
        steps.set(branch, step);
      }
      siblings = branch.children;
    }
    const branch = invocationBranch(call, cwd, paint);
    branches.set(call, branch);
    siblings.push(branch);
  }
  return roots;
}

function textLines(content: Value, paint: Paint): string[] {
  const text = (content.known ? [content.text] : content.pieces)
    .map((piece) => (typeof piece === "string" ? piece : `‹${showValue({ known: false, pieces: [piece] })}›`))
    .join("");
  return text === ""
    ? []
    : text
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => `${paint("dim", ">")} ${visible(line)}`);
}

/** Equal for two values with the same text and the same holes. */
function keyOf(value: Value): string {
  const pieces = value.known ? [value.text] : value.pieces;
  return JSON.stringify(pieces.map((piece) => (typeof piece === "string" ? piece : { hole: piece.id })));
}

function startsAfter(call: Invocation, { writer, span }: Write): boolean {
  return writer ? call.index > writer.index : call.span.start >= span.end;
}

/** The write may be skipped, or a later program may change the file, before the last invocation reads it. */
function laterState(write: Write, last: Invocation | undefined, paint: Paint): string[] {
  if (!last || last.remote || !startsAfter(last, write)) return [];
  const seen = last.readFile(write.path);
  if (keyOf(seen) === keyOf(write.content)) return [];
  const heading = paint("dim", `but when ${visible(last.program ?? "the last program")} starts:`);
  return [heading, ...textLines(seen, paint), ...unknowns([seen], paint)];
}

function fileBranch(write: Write, last: Invocation | undefined, paint: Paint): Branch {
  const { path, mode, content } = write;
  const name = paint("bold", showWord(path));
  if (mode === "remove")
    return { label: `${name}${paint("dim", "  (removed)")}`, notes: unknowns([path], paint), children: [] };
  const lines = textLines(content, paint);
  return {
    label: name + paint("dim", lines.length === 0 ? "  (empty)" : ""),
    notes: [...lines, ...unknowns([path, content], paint), ...laterState(write, last, paint)],
    children: [],
  };
}

/** A write holds the whole file, so the last one to each path says it all. */
function lastWrites(writes: readonly Write[]): Write[] {
  return [...new Map(writes.map((write) => [keyOf(write.path), write])).values()];
}

export function showAnalysis(source: string, analysis: Analysis, cwd: string | undefined, paint: Paint): string {
  const faint = (text: string): string => paint("dim", text);
  const runs = invocationTree(analysis.invocations, cwd, paint);
  const effects = effectBranches(analysis.effects, paint);
  const files = lastWrites(analysis.writes).map((write) => fileBranch(write, analysis.invocations.at(-1), paint));
  const nothing = analysis.gaps.length > 0 ? "Runs nothing that could be analysed." : "Runs nothing.";
  const blocks = [
    runs.length > 0 ? drawTree("Runs", runs, faint) : nothing,
    ...(effects.length > 0 ? [drawTree("Effects", effects, faint)] : []),
    ...(files.length > 0 ? [drawTree("Writes", files, faint)] : []),
    ...showGaps(source, analysis.gaps, paint),
  ];
  return `${blocks.join("\n\n")}\n`;
}
