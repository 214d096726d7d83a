// A second redirect of one descriptor adds to the first: `a >f >g` writes both files, and `a <f <g` reads both.
// The pipe of a pipeline counts as a first redirect, so `a >f | b` feeds b as well.
import type { Redirect } from "@foreshell/lexer";
import type { Frame } from "../execution/frame.js";
import { holding } from "../execution/redirects.js";
import { anyOf, descriptorAt, type Descriptor } from "../state/descriptors.js";
import type { Shell } from "../state/shell.js";
import { readAll } from "../state/streams.js";
import { concat } from "../values/value.js";

/** Past this many, what each file gets is not worked out. */
const MOST_OUTPUTS = 16;

type Direction = "in" | "out";

/** The redirects of one command. */
export class Multios {
  private readonly directions = new Map<number, Direction>();

  constructor(
    redirects: readonly Redirect[],
    private readonly shell: Shell,
    private readonly frame: Frame,
  ) {
    const { stage } = frame;
    if (stage?.redirects !== redirects) return;
    if (stage.readsPipe) this.directions.set(0, "in");
    if (stage.writesPipe) this.directions.set(1, "out");
  }

  /** What the number is open on once this is added. Without a direction it replaces the others, as `>&-` does. */
  add(number: number, added: Descriptor, direction: Direction | undefined): Descriptor {
    const { shell, frame, directions } = this;
    const adds = direction !== undefined && directions.get(number) === direction;
    if (direction) directions.set(number, direction);
    else directions.delete(number);
    if (!adds) return added;
    const before = descriptorAt(shell.descriptors, number);
    if (direction === "in")
      return holding(concat(readAll(shell, before), readAll(shell, added)), shell, frame, { kind: "unknown" });
    const options = [before, added].flatMap((one) => (one.kind === "unsure" && one.all ? one.options : [one]));
    return options.length > MOST_OUTPUTS ? anyOf(options) : { kind: "unsure", options, all: true };
  }
}
