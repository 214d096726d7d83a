import type { Redirect, Span } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import type { Dialect } from "../dialect.js";
import type { Point } from "../flow/points.js";
import type { ListedInvocation } from "../invocation.js";
import type { Run } from "../run.js";
import type { Descriptor } from "../state/descriptors.js";
import type { Shell, Trap } from "../state/shell.js";
import type { Hole, Value, Via } from "../types.js";

/** A text that was parsed: the source itself, or a string or file that it runs. */
export interface Code {
  readonly text: string;
  /** Turns a span of this text into one of the source. */
  readonly locate: (span: Span) => Span;
  /** The unknown pieces that placeholders in the text stand for. */
  readonly holes: readonly Hole[] | undefined;
}

/**
 * The states in which a command ends, by its exit status. Both are one object when it may go either way, and both are
 * undefined when it does not come back (`exit`). A command that acts has no `fail` unless it is being asked.
 */
export interface Outcome {
  readonly ok: Shell | undefined;
  readonly fail: Shell | undefined;
  /** Not even a failing program could change it: `true`, `a=1`. */
  readonly certain?: boolean;
}

/** What belongs to one shell process, whichever path it takes. */
export interface Process {
  readonly dialect: Dialect;
  readonly exits: Outcome[];
  /** Where `set -e` may end it, even after a command that is assumed to succeed. */
  readonly failures: Point[];
  /** The traps that were set and have not been listed yet. */
  traps: Set<Trap> | undefined;
  /** The states in which an error gave up the code in hand. */
  aborts: Shell[] | undefined;
  /** It has a background job that `wait` does not wait for. */
  disowned: boolean;
  /** Files that `exec` opened. */
  opened: Descriptor[] | undefined;
}

export interface LoopExits {
  readonly breaks: Shell[];
  continues: Shell[];
  readonly outer: LoopExits | undefined;
}

/** Where in the program the analysis stands. */
export interface Frame {
  readonly run: Run;
  readonly code: Code;
  readonly via: readonly Via[];
  readonly remote: boolean;
  /** The status is a question (a condition, the left of `||`), so even a command that acts may fail. */
  readonly asking: boolean;
  /** "by-host": the command does nothing to turn `set -e` off here, so its author expects it to act. */
  readonly errexitIgnored: boolean | "by-host";
  readonly process: Process;
  /** Where `return` goes, in a function or a sourced file. */
  readonly returns: Outcome[] | undefined;
  /** The locals of each caller, one entry for each function that is running. */
  readonly callers: readonly Shell["hidden"][];
  readonly loop: LoopExits | undefined;
  /** The files that the stages of the enclosing pipeline have read. */
  readonly pipelineReads: Set<string> | undefined;
  /** The redirects of the innermost stage of a pipeline that has some, in a shell that adds them to its pipes. */
  readonly stage: Stage | undefined;
}

interface Stage {
  readonly redirects: readonly Redirect[];
  readonly readsPipe: boolean;
  readonly writesPipe: boolean;
}

type OwnFrame = { -readonly [Key in keyof Frame]: Frame[Key] };

/** A builtin or a program about to be followed. `shell` is changed in place. */
export interface Call {
  readonly invocation: ListedInvocation;
  readonly name: string;
  /** The arguments, without the name. */
  readonly words: readonly Value[];
  readonly shell: Shell;
  readonly frame: Frame;
}

export type Behaviour = (call: Call) => Outcome;

export const ENDED: Outcome = { ok: undefined, fail: undefined };

export function acted(shell: Shell, frame: Frame): Outcome {
  return { ok: shell, fail: frame.asking ? shell : undefined };
}

export function asked(shell: Shell): Outcome {
  return { ok: shell, fail: shell };
}

export function newProcess(dialect: Dialect): Process {
  return { dialect, exits: [], failures: [], traps: undefined, aborts: undefined, disowned: false, opened: undefined };
}

/** A copy to change before it is passed on. Written out, like `fork`, because that is faster than a spread. */
export function copyFrame(frame: Frame): OwnFrame {
  const { run, code, via, remote, asking, errexitIgnored, process, returns, callers, loop, pipelineReads } = frame;
  const { stage } = frame;
  return { run, code, via, remote, asking, errexitIgnored, process, returns, callers, loop, pipelineReads, stage };
}

/** A spread would give the copy another layout, which slows down every reader of frames. */
export function frameWith(frame: Frame, changes: Partial<Frame>): Frame {
  return Object.assign(copyFrame(frame), changes);
}

export function through(frame: Frame, step: Via, changes?: Partial<Frame>): Frame {
  charge(STEPS.frame + STEPS.viaStep * frame.via.length);
  const inner = copyFrame(frame);
  inner.via = frame.via.concat(step);
  return Object.assign(inner, changes);
}

/** The frame for a command whose status is not the one being asked about. */
export function unasked(frame: Frame): Frame {
  return frame.asking ? frameWith(frame, { asking: false }) : frame;
}

/** The frame for a condition, which `set -e` leaves alone. */
export function questioning(frame: Frame): Frame {
  return frameWith(frame, { asking: true, errexitIgnored: true });
}

/** How often `exit`, `return`, and `break` or `continue` have left a frame. */
export type Jumps = readonly [exits: number, returns: number, loop: number];

const NO_JUMPS: Jumps = [0, 0, 0];

export function jumpsFrom({ process, returns, loop }: Frame): Jumps {
  if (!returns && !loop && process.exits.length === 0) return NO_JUMPS;
  return [process.exits.length, returns?.length ?? 0, loop ? loop.breaks.length + loop.continues.length : 0];
}

/** The widest scope that a jump has left since `before`. */
export function scopeLeft(frame: Frame, before: Jumps): object | undefined {
  const [exits, returns, loop] = jumpsFrom(frame);
  if (exits > before[0]) return frame.process;
  if (returns > before[1]) return frame.returns;
  return loop > before[2] ? frame.loop : undefined;
}
