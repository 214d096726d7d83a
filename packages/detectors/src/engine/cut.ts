// Where a check had to stop, because a bound of the caller's on time or memory was reached.
import type { Gap } from "@foreshell/analysis";
import type { LimitReached } from "@foreshell/analysis/internal";
import type { Span } from "@foreshell/lexer";
import type { Context } from "../types.js";
import { STATE, type EngineContext } from "./state.js";

/** So many are judged to the end before the next ones are begun, which bounds what waits in memory. */
export const BATCH = 64;

/** On a busy machine, parsing alone may use up the time. What starts within so many characters is judged even then. */
const ALWAYS_JUDGED = 1000;

export class Cut {
  /** From the earliest place that was not judged. */
  gap: Gap | undefined;
  /** A loop or a function may run those characters any number of times. */
  private graces = ALWAYS_JUDGED;

  constructor(
    private readonly source: string,
    private readonly limitReached: LimitReached,
  ) {}

  /** Whether what starts at this offset is to be left unjudged. */
  isAt(start: number): boolean {
    if (start < ALWAYS_JUDGED && this.graces-- > 0) return false;
    const limit = this.limitReached("detectors");
    if (limit === undefined) return false;
    const { source } = this;
    const message = `the command takes more than the limit of ${limit}`;
    if (start < (this.gap?.span.start ?? Infinity))
      this.gap = { kind: "limit", message, span: { start, end: source.length }, text: source.slice(start) };
    return true;
  }
}

/** For a detector that goes through the whole command by itself. */
export function mustStopAt(start: number, context: Context<unknown>): boolean {
  const cut = (context as EngineContext<unknown>)[STATE]?.get(Cut) as Cut | undefined;
  return cut?.isAt(start) ?? false;
}

/** The answer for each item, up to where the check must stop. */
export async function inBatches<Item extends { readonly span: Span }, Answer>(
  items: readonly Item[],
  context: Context<unknown>,
  judge: (item: Item) => Promise<Answer>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (let at = 0; at < items.length && !mustStopAt((items[at] as Item).span.start, context); at += BATCH)
    answers.push(...(await Promise.all(items.slice(at, at + BATCH).map(judge))));
  return answers;
}
