// Whether an endpoint of GitHub's REST API is that of one pull request.
import type { Value } from "@foreshell/analysis";
import { onlyHole, textOf } from "@foreshell/analysis/internal";
import { pathOf, segmentsOf } from "../../shared/github.js";

export interface Endpoint {
  /** What stands before `/pulls` or `/issues`. */
  readonly base: Value;
  /** `owner/name`, or `repositories/ID`. */
  readonly repo: Value;
  readonly number: Value;
  readonly isIssue: boolean;
}

/** `repos/OWNER/NAME` */
const BASE_SEGMENTS = 3;
const DIGITS = /^\d+$/;

function segmentsIn(path: Value): Value[] {
  const segments = segmentsOf(path);
  return textOf(segments.at(-1)) === "" ? segments.slice(0, -1) : segments;
}

function namesRepository(base: readonly Value[]): boolean {
  // A hole may stand for several segments: `repos/$REPO`, "$API".
  if (base.some((segment) => !segment.known)) return base.length <= BASE_SEGMENTS;
  const root = textOf(base[0]);
  return (root === "repos" && base.length === BASE_SEGMENTS) || (root === "repositories" && base.length === 2);
}

/** `repos/acme/app/pulls/7`, `repos/$REPO/issues/$N` */
export function readEndpoint(path: Value): Endpoint | undefined {
  const base = segmentsIn(path);
  const number = base.pop();
  const kind = textOf(base.pop());
  if (!number || (kind !== "pulls" && kind !== "issues") || !namesRepository(base)) return undefined;
  const isNumber = number.known ? DIGITS.test(number.text) : onlyHole(number) !== undefined;
  if (!isNumber) return undefined;
  const repo = pathOf(textOf(base[0]) === "repos" ? base.slice(1) : base);
  return { base: pathOf(base), repo, number, isIssue: kind === "issues" };
}

/** Whether it ends in a hole that may hold the rest of such an endpoint: "$URL", `repos/acme/app/$REST`. */
export function mayBeEndpoint(path: Value): boolean {
  const before = segmentsIn(path);
  if (!onlyHole(before.pop()) || before.length > BASE_SEGMENTS) return false;
  const [root, owner, name] = before;
  if (root && textOf(root) !== "repos") return false;
  if (before.some((segment) => textOf(segment) === "comments")) return false;
  // In `repos/$REPO/labels/$NAME` the hole is both owner and name, and `labels` is what is asked for.
  const namesOtherKind = owner?.known === false && name?.known === true;
  return !namesOtherKind;
}
