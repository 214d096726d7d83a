// Who sees each exit status. A status can stand for several commands (`if a; then b; else c; fi; echo $?`), so statuses
// form a graph: a use is noted on one node as the analysis goes, and is handed down to the invocations at the end.
import type { Span } from "@foreshell/lexer";
import { NO_SIDES, type FlowGraph, type Fork } from "./flow/graph.js";
import { NOWHERE } from "./flow/points.js";
import type { HiddenStatus, InvocationRange, SeenStatus, Status } from "./types.js";

const USES = ["nobody", "caller", "errexit", "read", "test"] as const;

export const REMARKS = { wrongArray: 1, lastUnderErrexit: 2, errexitIgnored: 4 } as const;

/** What all but the last stage of a pipeline have in common. */
interface Hiding {
  readonly by: InvocationRange;
  readonly pipeline: StatusNode;
  readonly span: Span;
  /** Theirs, once it has been worked out. */
  status: HiddenStatus | undefined;
}

export interface StatusNode extends Fork {
  readonly sources: readonly StatusNode[];
  use: number;
  from: number;
  to: number;
  hidden: Hiding | undefined;
  /** Bits of `REMARKS`. */
  remarks: number;
  pipefail: SeenStatus["pipefail"];
}

const NO_SOURCES: readonly StatusNode[] = [];

export function newStatus(sources = NO_SOURCES): StatusNode {
  return {
    sources,
    use: 0,
    from: 0,
    to: 0,
    hidden: undefined,
    remarks: 0,
    pipefail: undefined,
    succeeded: NOWHERE,
    failed: NOWHERE,
  };
}

function gate(node: StatusNode, from: number, to: number): void {
  if (to <= from) return;
  node.from = node.to === 0 ? from : Math.min(node.from, from);
  node.to = Math.max(node.to, to);
}

/** Stands for "to the end of the command" in a range of gated invocations. */
const ONWARD = 2 ** 29;

export function see(node: StatusNode | undefined, kind: SeenStatus["kind"], from = 0, to = 0): void {
  if (!node) return;
  node.use = Math.max(node.use, USES.indexOf(kind));
  gate(node, from, to);
}

export class StatusGraph {
  private readonly joins: StatusNode[] = [];
  private open: Map<object, StatusNode[]> | undefined;

  /** Notes a use that decides whether the rest of a scope runs: a process, a function or a loop. */
  seeOnward(node: StatusNode | undefined, kind: SeenStatus["kind"], from: number, scope: object): void {
    if (!node) return;
    const use = this.join([node]);
    see(use, kind, from, ONWARD);
    const uses = (this.open ??= new Map()).get(scope);
    if (uses) uses.push(use);
    else this.open.set(scope, [use]);
  }

  /** Ends a scope before invocation `to`. Gives the statuses that could end it early, and so have a part in its own. */
  closeScope(scope: object, to: number): StatusNode | undefined {
    const uses = this.open?.get(scope);
    if (!uses) return undefined;
    this.open?.delete(scope);
    for (const use of uses) {
      use.to = to;
      // At the last command of a subshell `set -e` changes nothing, and who sees the subshell's status decides:
      // `set -e; git push | tail`.
      if (USES[use.use] !== "errexit" || use.from < to) continue;
      use.use = 0;
      use.remarks |= REMARKS.lastUnderErrexit;
    }
    return this.join(uses);
  }

  /** Takes over the list. */
  join(sources: readonly (StatusNode | undefined)[]): StatusNode {
    const isWhole = !sources.includes(undefined);
    const node = newStatus(isWhole ? (sources as StatusNode[]) : sources.filter((source) => source !== undefined));
    this.joins.push(node);
    return node;
  }

  union(left: StatusNode | undefined, right: StatusNode | undefined): StatusNode | undefined {
    return !left || !right || left === right ? (left ?? right) : this.join([left, right]);
  }

  /** A node is always newer than its sources, so one pass from the newest reaches everything. */
  finish(): void {
    for (let index = this.joins.length - 1; index >= 0; index--) {
      const node = this.joins[index] as StatusNode;
      for (const source of node.sources) {
        source.use = Math.max(source.use, node.use);
        source.hidden ??= node.hidden;
        source.remarks |= node.remarks;
        source.pipefail ??= node.pipefail;
        gate(source, node.from, node.to);
      }
    }
  }
}

const UNSEEN: SeenStatus = { kind: "nobody", gates: { from: 0, to: 0, ...NO_SIDES } };

function useOf(node: StatusNode, count: number, flow: FlowGraph | undefined): SeenStatus {
  if (node.use === 0) return UNSEEN;
  const { onSuccess, onFailure, decisive } = flow?.sidesOf(node, count) ?? NO_SIDES;
  const from = node.to === 0 ? 0 : Math.min(node.from, count);
  const gates = { from, to: Math.min(node.to, count), onSuccess, onFailure, decisive };
  const kind = USES[node.use] ?? "nobody";
  return { kind: kind === "caller" && node.remarks & REMARKS.lastUnderErrexit ? "errexit" : kind, gates };
}

function seenStatus(node: StatusNode, count: number, flow: FlowGraph | undefined): SeenStatus {
  let status = useOf(node, count, flow);
  if (node.remarks & REMARKS.errexitIgnored) status = { ...status, errexitIgnored: true };
  if (node.pipefail) status = { ...status, pipefail: node.pipefail };
  return status;
}

/** The status of a finished graph, in an analysis of `count` invocations. */
export function statusOf(node: StatusNode, count: number, flow?: FlowGraph): Status {
  const { hidden } = node;
  if (node.use > 0 || !hidden) return seenStatus(node, count, flow);
  const wrongArray = (node.remarks & REMARKS.wrongArray) !== 0;
  if (hidden.status?.wrongArray === wrongArray) return hidden.status;
  const { by, pipeline, span } = hidden;
  return (hidden.status = { kind: "hidden", by, pipeline: seenStatus(pipeline, count, flow), span, wrongArray });
}
