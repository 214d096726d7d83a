// The lists of effects and writes.
import type { Span } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import type { Call, Frame } from "../execution/frame.js";
import { absolutePath } from "../paths/alternatives.js";
import { noteDeletion } from "../paths/deletions.js";
import { mayReach } from "../paths/reach.js";
import type { Reach } from "../programs/actions.js";
import type { Shell } from "../state/shell.js";
import { isSystemPath, pipeNamed } from "../state/streams.js";
import type { Effect, Invocation, Value, Write } from "../types.js";

/** Devices that hold nothing, and the names of descriptors that are open already. */
const STREAM = /^\/(dev\/(null|zero|full|u?random|tty|std(in|out|err)|fd\/\d+)|proc\/self\/fd\/\d+)$/;
/** Past this many links, any path may lead through one. */
const MOST_LINKS = 32;

/** What an effect is put down to: an invocation, or a redirect, whose command is listed only later. */
export interface Cause {
  readonly shell: Shell;
  readonly frame: Frame;
  readonly by: Invocation | undefined;
  readonly span: Span;
}

export function causeOf({ shell, frame, invocation }: Call): Cause {
  return { shell, frame, by: invocation, span: invocation.span };
}

export function isStream(name: Value, path: Value, shell: Shell): boolean {
  if (!path.known) return pipeNamed(shell, name) !== undefined;
  return isSystemPath(path.text) && STREAM.test(path.text);
}

export function recordBare(op: "network" | "unknown", { frame, by, span }: Cause): void {
  const { effects } = frame.run;
  const last = effects.at(-1);
  const repeated = by !== undefined && last?.by === by && last.op === op;
  if (!frame.remote && !repeated) effects.push({ op, by, span });
}

/** `ln -s /etc e; echo x > e/motd` writes a path that the command does not show. */
function mayFollowLink({ op, path, by }: Effect, links: readonly Effect[]): boolean {
  if (!path || links.length === 0) return false;
  charge(STEPS.comparedEffect * Math.min(links.length, MOST_LINKS));
  // Removing a link leaves its target alone.
  const follows = (link: Effect): boolean =>
    link.by !== by && mayReach(op === "remove" ? { ...link, inside: true } : link, path);
  return links.length > MOST_LINKS || links.some(follows);
}

/**
 * Whether a call may go on to its next path, after `count` others. When no more may be repeated, it gets only as many
 * as its own text could name, which `mv f{1..9999} d` exceeds, and those that its text does name.
 */
export function affordsPath(path: Value, count: number, call: Call): boolean {
  const { run } = call.frame;
  const { span } = call.invocation;
  return !run.budget.exhausted || count < span.end - span.start || run.spelledOut?.has(path) === true;
}

/** What a call does to the paths that it could not afford is unknown. */
export function leaveOutPaths(call: Call): void {
  call.frame.run.gap("limit", `the files of ${call.name} are past the limit on steps`, call.invocation.span, "");
  call.shell.files = call.shell.files.changeAnything({ writer: call.invocation });
}

/**
 * Gives the effect, unless the path is a stream or is on another machine. With `fromCheckout`, the name has to be what
 * `inCheckout` has made of the path.
 */
export function recordEffect(op: Effect["op"], name: Value, reach: Reach, cause: Cause): Effect | undefined {
  const { shell, frame, by, span } = cause;
  if (frame.remote) return undefined;
  const path = reach.fromCheckout ? name : absolutePath(shell.cwd, name);
  if (op !== "remove" && isStream(name, path, shell)) return undefined;
  const effect: { -readonly [Key in keyof Effect]: Effect[Key] } = { op, path, by, span };
  if (reach.inside) effect.inside = true;
  if (reach.recursive) effect.recursive = true;
  if (reach.deletes) noteDeletion(effect, { word: name, cwd: shell.cwd, extent: reach.deletes, run: frame.run });
  frame.run.effects.push(effect);
  if (mayFollowLink(effect, frame.run.links)) recordBare("unknown", cause);
  return effect;
}

export function recordWrite(path: Value, mode: Write["mode"], content: Value, { invocation, frame }: Call): void {
  if (!frame.remote) frame.run.writes.push({ path, mode, content, writer: invocation, span: invocation.span });
}

/** Whether an earlier step names this file, or a pattern or folder that holds it, as one that it writes. */
export function mayHaveWritten(name: Value, { shell, frame, invocation }: Call): boolean {
  const { effects, budget } = frame.run;
  if (budget.overdrawn) return true;
  const path = absolutePath(shell.cwd, name);
  const isOwnRedirect = ({ by, span }: Effect): boolean =>
    by === undefined && span.start >= invocation.span.start && span.end <= invocation.span.end;
  charge(STEPS.skippedEffect * effects.length);
  return effects.some((effect) => {
    if (effect.op !== "write" || isOwnRedirect(effect) || isTemporary(effect.path) !== isTemporary(path)) return false;
    charge(STEPS.comparedEffect);
    return mayReach(effect, path);
  });
}

function isTemporary(path: Value | undefined): boolean {
  const first = path?.known === false ? path.pieces[0] : undefined;
  return typeof first === "object" && first.kind === "temporary";
}
