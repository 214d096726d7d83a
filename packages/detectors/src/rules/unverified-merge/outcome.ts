// A transcript has one status and one output for a whole call. What do they say of one command in it?
import type { Invocation } from "@foreshell/analysis";
import { piecesOf, textOf } from "@foreshell/analysis/internal";
import { parse, type Span, type Statement } from "@foreshell/lexer";
import type { TurnCall } from "../../types.js";

/** What hangs on a command's status. */
interface Consequences {
  readonly onSuccess: readonly Span[];
  readonly onFailure: readonly Span[];
  /** The call's status is 0 only if the command's is. */
  readonly decisive: boolean;
}

const UNKNOWN: Consequences = { onSuccess: [], onFailure: [], decisive: false };
const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

function consequences(statements: readonly Statement[], span: Span, outer: Consequences): Consequences {
  const node = statements.find((statement) => holds(statement, span));
  const own = node === statements.at(-1) ? outer : UNKNOWN;
  if (node?.kind === "simple") return own;
  if (node?.kind === "pipeline")
    return consequences(
      node.commands,
      span,
      node.negated ? { onSuccess: own.onFailure, onFailure: own.onSuccess, decisive: false } : own,
    );
  if (node?.kind === "chain") {
    const at = node.items.findIndex((item) => holds(item, span));
    const or = node.operators.indexOf("||", at);
    const inner =
      or < 0
        ? { ...own, onSuccess: [...node.items.slice(at + 1), ...own.onSuccess] }
        : { onSuccess: node.items.slice(at + 1, or + 1), onFailure: node.items.slice(or + 1, or + 2), decisive: false };
    return consequences(node.items.slice(at, at + 1), span, inner);
  }
  if (node?.kind !== "if") return UNKNOWN;
  const clause = node.clauses.find((each) => holds(each, span));
  if (!clause) return consequences(node.otherwise ?? [], span, UNKNOWN);
  return clause.body.some((statement) => holds(statement, span))
    ? consequences(clause.body, span, UNKNOWN)
    : consequences(clause.condition, span, {
        onSuccess: clause.body,
        onFailure: node.otherwise ?? [],
        decisive: false,
      });
}

/** The line that an `echo` prints, with `status` for `$?`. */
function echoed(call: Invocation, status?: string): string | undefined {
  if (call.program !== "echo" || call.stdout.kind === "file") return undefined;
  const words = call.argv
    .slice(1)
    .map((word) =>
      piecesOf(word).map((piece) => (typeof piece === "string" ? piece : piece.kind === "status" ? status : undefined)),
    );
  if (words.some((pieces) => pieces.includes(undefined))) return undefined;
  return (
    words
      .map((pieces) => pieces.join(""))
      .join(" ")
      .trim() || undefined
  );
}

const MOST_FOLLOWERS = 64;

/** Reads a call's record once, and tells of each invocation whether it succeeded: undefined where that does not show. */
export function outcomesOf({
  command,
  analysis,
  status,
  output = "",
}: TurnCall): (call: Invocation) => boolean | undefined {
  let statements: readonly Statement[] | undefined;
  let lines: Set<string> | undefined;
  const printed = (line: string | undefined): boolean =>
    line !== undefined && (lines ??= new Set(output.split("\n").map((each) => each.trim()))).has(line);
  return (call) => {
    const { kind } = call.status;
    if (kind === "hidden" || kind === "nobody") return undefined;
    if (kind === "caller") return status === undefined ? undefined : status === 0;
    if (kind === "errexit") return status === 0 || undefined;
    const later = analysis.invocations.slice(call.index + 1, call.index + 1 + MOST_FOLLOWERS);
    if (kind === "read") {
      const reader = later.find((each) => echoed(each) === undefined && echoed(each, "0") !== undefined);
      return reader && printed(echoed(reader, "0"));
    }
    statements ??= parse(command).script.statements;
    const { onSuccess, onFailure, decisive } = consequences(statements, call.span, { ...UNKNOWN, decisive: true });
    const within = (spans: readonly Span[]): Invocation[] =>
      later.filter((each) => spans.some((span) => holds(span, each.span)));
    const [good, bad] = [within(onSuccess), within(onFailure)];
    if (good.some((each) => printed(echoed(each)))) return true;
    if (bad.some((each) => printed(echoed(each)))) return false;
    const leaves = bad.some(({ program, argv }) => program === "exit" && textOf(argv[1]) !== "0");
    if (status === 0 && (decisive || leaves || bad.some((each) => echoed(each) !== undefined))) return true;
    return good[0] && echoed(good[0]) !== undefined ? false : undefined;
  };
}
