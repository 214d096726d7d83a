import { parse, walk, type Span } from "@foreshell/lexer";
import type { Step } from "../positions/table.js";
import { flawOf, trial } from "./trial.js";
import type { Case, Failure, Judge } from "./types.js";

const MOST_ATTEMPTS = 400;

interface Candidate {
  readonly command: string;
  readonly steps: readonly Step[];
}

/** The command with one statement, line, word or redirect fewer, shortest first. */
function shorter(command: string): string[] {
  const results = new Set<string>();
  const drop = ({ start, end }: Span): void => {
    const before = command.slice(0, start);
    results.add((before.endsWith(" ") ? before.slice(0, -1) : before) + command.slice(end));
  };
  const dropEach = (items: readonly Span[]): void =>
    items.forEach((item, index) => {
      const next = items[index + 1];
      results.add(command.slice(item.start, item.end));
      if (next) results.add(command.slice(0, item.start) + command.slice(next.start));
      if (next) results.add(command.slice(0, item.end) + command.slice(next.end));
    });
  walk(parse(command).script, (node) => {
    if (node.kind === "script") dropEach(node.statements);
    else if (node.kind === "chain") dropEach(node.items);
    else if (node.kind === "pipeline") dropEach(node.commands);
    else if (node.kind === "simple") {
      results.add(command.slice(node.start, node.end));
      [...node.assignments, ...node.words, ...node.redirects].forEach(drop);
    }
  });
  const lines = command.split("\n");
  lines.forEach((_, index) => results.add(lines.toSpliced(index, 1).join("\n")));
  return [...results]
    .map((text) => text.trim())
    .filter((text) => text.length < command.length)
    .sort((left, right) => left.length - right.length);
}

function* candidates({ command, steps }: Failure): Generator<Candidate> {
  for (let index = 0; index < steps.length; index++) yield { command, steps: steps.toSpliced(index, 1) };
  for (const [index, step] of steps.entries())
    if (step.spelling !== 0) yield { command, steps: steps.with(index, { ...step, spelling: 0 }) };
  for (const text of shorter(command)) if (!flawOf(text)) yield { command: text, steps };
}

/**
 * Takes away positions, then parts of the command, while the failure stays. A shorter command counts only if it is
 * still judged rightly on its own: `git push` is missed in every position, but is no force-push.
 */
export async function shrink(judge: Judge, { expect }: Case, failure: Failure): Promise<Failure> {
  // Only the author can say what a shorter form of a case should get.
  if (failure.steps.length === 0 || failure.answer.fatal) return failure;
  let smallest = failure;
  let attempts = 0;
  for (let previous; previous !== smallest;) {
    previous = smallest;
    for (const { command, steps } of candidates(smallest)) {
      if (++attempts > MOST_ATTEMPTS) return smallest;
      const alone = await trial(judge, { command, expect }, []);
      const found = alone ?? (await trial(judge, { command, expect }, steps));
      if (found?.answer.fatal) return smallest;
      if (alone || found?.direction !== failure.direction) continue;
      smallest = found;
      break;
    }
  }
  return smallest;
}
