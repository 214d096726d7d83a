// Whether a choice of processes takes in the agent, and whether a signal then reaches it.
import type { Invocation, Value } from "@foreshell/analysis";
import { forEachHole, killOf, readingOf, shieldsCaller, stopsEarly, psTargetsOf } from "@foreshell/analysis/internal";
import { filterOf, targetsOf, type Targets } from "@foreshell/analysis/internal";
import type { Context } from "../../types.js";
import { agentProcesses, type AgentProcess } from "./agent.js";
import { MOST_STAGES, pass, type Stream } from "./listing.js";
import { ownProcesses, type OwnProcess } from "./own-processes.js";

export interface AgentKill {
  readonly victim: AgentProcess;
  /** The invocation that sends the signal. */
  readonly killer: Invocation;
}

/** A line of output, and the process whose PID is in it. */
type Rows = Map<OwnProcess, AgentProcess>;

/** `grep -v 4242` may well drop the agent by its PID. */
const HAS_NUMBER = /\d{2}/;
/** They print a count, or only some of the lines. */
const NARROWING = ["wc", "tail"];
/** The operations on a value that hand on every PID in it. */
const PASSING_ON = ["read", "xargs", "mapfile", "readarray", "word splitting", "what an earlier command leaves unread"];
const MOST_STEPS_BEFORE_KILL = 256;

/** It can signal the processes of the account and the machine that the agent runs on. */
export function isBesideAgent(call: Invocation): boolean {
  return !call.remote && !call.via.some((step) => "invocation" in step && shieldsCaller(readingOf(step.invocation)));
}

function picks(targets: Targets, process: AgentProcess, call: Invocation, context: Context<unknown>): boolean {
  const line = process[targets.by];
  if (!targets.patterns) return true;
  if (line === undefined) return false;
  const table = ownProcesses(context);
  const answers = targets.patterns.map((pattern) => table.matches(pattern, { name: process.role, line }, call.span));
  return targets.inverted ? answers.every((answer) => answer === false) : answers.includes(true);
}

function rowsOf(processes: readonly AgentProcess[], shows: Targets["action"]): Rows {
  const rows: Rows = new Map();
  for (const process of processes) {
    const shown = { lines: process.line, names: process.name, pids: "", stop: undefined }[shows];
    if (shown !== undefined) rows.set({ name: process.role, line: `? ${shown}` }, process);
  }
  return rows;
}

/** `${pids%% *}` may leave out any of them. */
function takesPart(word: Value): boolean {
  let found = false;
  forEachHole(word, (hole) => {
    if (hole.kind === "computed" && !PASSING_ON.includes(hole.operation)) found = true;
  });
  return found;
}

/** Where the loop or the nested shell starts that takes the PIDs one by one, if there is one. */
function startOfRound(kill: Invocation, source: Invocation): number | undefined {
  const starts = kill.via.flatMap((step) => {
    if (step.kind === "loop") return step.loop.invocations.from;
    return step.kind === "shell" ? step.invocation.index : [];
  });
  return starts.find((start) => start > source.index);
}

function isTest(call: Invocation): boolean {
  if (call.program === "read" || call.program === "kill") return false;
  return call.outputTested || call.status.kind === "test" || call.status.kind === "read";
}

/** Each PID is looked at before it is killed: `for p in …; do grep -q vite /proc/$p/cmdline && kill $p; done`. */
function isSelective(kill: Invocation, stage: Invocation, source: Invocation, context: Context<unknown>): boolean {
  const start = startOfRound(kill, source);
  if (start === undefined) return false;
  if (stage.outputTested || kill.index - start > MOST_STEPS_BEFORE_KILL) return true;
  return context.analysis.invocations.slice(start, kill.index).some(isTest);
}

function mayDropAgent(stage: Invocation): boolean {
  const reading = readingOf(stage);
  if (NARROWING.includes(stage.program ?? "") || stopsEarly(stage, reading)) return true;
  const exclusions = filterOf(stage, reading)?.selections.filter(({ inverted }) => inverted) ?? [];
  return exclusions.some(({ patterns }) => patterns.some(({ text }) => HAS_NUMBER.test(text)));
}

function streamAfter(stream: Stream, stage: Invocation, context: Context<unknown>): Stream | undefined {
  const repeats = stage.program === "echo" || stage.program === "printf";
  if (repeats) return stage.argv.some(takesPart) ? undefined : { ...stream, stage, reshaped: true };
  return mayDropAgent(stage) ? undefined : pass(stream, stage, ownProcesses(context));
}

/** Follows the rows that `source` prints through filters, variables and loops, to a `kill`. */
function followRows(source: Invocation, rows: Rows, context: Context<unknown>): AgentKill | undefined {
  const streams: Stream[] = [{ stage: source, lines: [...rows.keys()], reshaped: false, answers: false }];
  const seen = new Set([source]);
  for (const stream of streams) {
    const victim = stream.lines[0] && rows.get(stream.lines[0]);
    if (!victim) continue;
    for (const reader of stream.stage.readers()) {
      if (seen.size > MOST_STAGES) return undefined;
      if (seen.has(reader)) continue;
      seen.add(reader);
      const kill = killOf(readingOf(reader));
      const killsAll = kill && !kill.pids.some(takesPart) && !isSelective(reader, stream.stage, source, context);
      if (killsAll && isBesideAgent(reader)) return { victim, killer: reader };
      const next = streamAfter(stream, reader, context);
      if (next) streams.push(next);
    }
  }
  return undefined;
}

/** What comes of a program that picks or lists processes: pkill, killall, pgrep, pidof, ps and their like. */
export function agentKillOf(call: Invocation, context: Context<unknown>): AgentKill | undefined {
  if (call.remote) return undefined;
  const reading = readingOf(call);
  const user = call.env("USER");
  const targets = call.program === "ps" ? psTargetsOf(reading, user) : targetsOf(reading, user);
  if (!targets) return undefined;
  const picked = agentProcesses(context).filter((process) => picks(targets, process, call, context));
  const [victim] = picked;
  if (!victim) return undefined;
  if (targets.action !== "stop") return followRows(call, rowsOf(picked, targets.action), context);
  return isBesideAgent(call) ? { victim, killer: call } : undefined;
}
