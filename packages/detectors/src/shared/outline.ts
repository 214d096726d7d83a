// Where an invocation stands in the syntax of the command, for a fix that edits it.
import {
  walk,
  type Node,
  type Parameter,
  type Pipeline,
  type Script,
  type SimpleCommand,
  type Span,
  type Statement,
} from "@foreshell/lexer";
import { perCheck } from "../engine/state.js";
import type { Context } from "../types.js";
import { treeOf } from "./written.js";
import type { Edit } from "./correction.js";

/** A statement, by its place in the list that holds it. */
export interface Place {
  readonly list: readonly Statement[];
  readonly at: number;
}

/** Claude Code holds a command against its allow rules only if it has none of these. */
const NEEDING_APPROVAL: readonly Node["kind"][] = ["parameter", "group", "if", "while", "until", "for", "function"];
/** Nothing but a `;` and blanks before the next statement, a comment or the end of the line. */
const SEPARATOR = /^[ \t]*;?/;

function listsOf(node: Node): (readonly Statement[])[] {
  if (node.kind === "script") return [node.statements];
  if (node.kind === "if") return node.otherwise ? [node.otherwise] : [];
  return "body" in node && Array.isArray(node.body) ? [node.body as readonly Statement[]] : [];
}

function keyOf({ start, end }: Span): string {
  return `${start}-${end}`;
}

function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** -1 if no statement holds the span. It halves the list, since every finding of a long command asks. */
function indexHolding(list: readonly Statement[], span: Span): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((list[middle] as Statement).end < span.end) low = middle + 1;
    else high = middle;
  }
  const found = list[low];
  return found && holds(found, span) ? low : -1;
}

/** Code in a string, such as that of `bash -c`, is not part of it. */
class Outline {
  readonly statements: readonly Statement[];
  /** It is made only of words, pipes and chains, and so can run without approval. A fix has to keep it so. */
  isPlain = true;
  private readonly pipelines = new Map<string, Pipeline>();
  private readonly commands = new Map<string, SimpleCommand>();

  constructor(
    private readonly source: string,
    script: Script,
  ) {
    this.statements = script.statements;
    walk(script, (node) => {
      if (node.kind === "pipeline") this.pipelines.set(keyOf(node), node);
      else if (node.kind === "simple") this.commands.set(keyOf(node), node);
      else if (NEEDING_APPROVAL.includes(node.kind)) this.isPlain = false;
    });
  }

  pipelineAt(span: Span): Pipeline | undefined {
    return this.pipelines.get(keyOf(span));
  }

  commandAt(span: Span): SimpleCommand | undefined {
    return this.commands.get(keyOf(span));
  }

  /** The statements around a span, innermost first. */
  placesOf(span: Span): Place[] {
    const places: Place[] = [];
    const topAt = indexHolding(this.statements, span);
    const top = this.statements[topAt];
    if (!top) return places;
    walk(top, (node) => {
      if (!holds(node, span)) return false;
      for (const list of listsOf(node)) {
        const at = indexHolding(list, span);
        if (at >= 0) places.push({ list, at });
      }
      return true;
    });
    return [...places.reverse(), { list: this.statements, at: topAt }];
  }

  /** Puts `&&` between the statements from one span to another. Undefined if that would change what they mean. */
  joined(first: Span, last: Span): Edit[] | undefined {
    const [place] = this.placesOf(first);
    const end = place ? indexHolding(place.list, last) : -1;
    if (!place || end <= place.at) return undefined;
    const statements = place.list.slice(place.at, end + 1);
    // In `a && b || c`, c would also run when a fails.
    const isJoinable = (statement: Statement): boolean =>
      statement.kind !== "background" &&
      statement.kind !== "disowned" &&
      !(statement.kind === "chain" && statement.operators.includes("||"));
    if (!statements.every(isJoinable)) return undefined;
    return statements.slice(0, -1).map(({ end: start }) => {
      const separator = SEPARATOR.exec(this.source.slice(start))?.[0] ?? "";
      return { start, end: start + separator.length, text: separator.endsWith(";") ? " &&" : ` &&${separator}` };
    });
  }
}

export type { Outline };
export const outlineOf: (context: Context<unknown>) => Outline = perCheck(
  (context) => new Outline(context.source, treeOf(context)),
);

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** The expansions of a parameter in a statement. */
export function parametersIn(statement: Statement | undefined, name: string): Parameter[] {
  const found: Parameter[] = [];
  if (!statement) return found;
  walk(statement, (node) => {
    if (node.kind === "parameter" && node.name === name) found.push(node);
  });
  return found;
}
