// Replaces ranges of a text, where one range may lie inside another.
import type { Node } from "estree";

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Edit extends Range {
  readonly text: string;
}

export function rangeOf(node: Node): Range {
  const [start = 0, end = 0] = node.range ?? [];
  return { start, end };
}

export class Edits {
  private readonly sorted: readonly Edit[];

  constructor(
    private readonly code: string,
    edits: readonly Edit[],
  ) {
    this.sorted = [...edits].sort((one, other) => one.start - other.start || other.end - one.end);
  }

  /** The index of the first edit that does not start before `position`. */
  private firstFrom(position: number): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle]?.start ?? 0) < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The text of a range, with the edits inside it but for the one at `kept`. An outer edit hides inner ones. */
  apply({ start, end }: Range, kept?: Range): string {
    let text = "";
    let copied = start;
    for (const edit of this.sorted.slice(this.firstFrom(start), this.firstFrom(end))) {
      if (edit.start < copied || (edit.start === kept?.start && edit.end === kept.end)) continue;
      text += this.code.slice(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    return text + this.code.slice(copied, end);
  }
}
