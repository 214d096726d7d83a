import type { Invocation } from "@foreshell/analysis";
import { killOf, readingOf } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { agentKillOf, isBesideAgent } from "../../shared/processes/kills.js";
import { mention, remedy } from "../../shared/wording.js";
import type { Context, Report } from "../../types.js";

const KEEP_PID = 'For a process that you start yourself, keep its PID (PID=$!) and use kill "$PID".';

function fixFor({ program }: Invocation): string {
  if (program?.startsWith("taskkill")) {
    return remedy("Find the one process that you mean by its port, and give taskkill its PID:", "netstat -ano");
  }
  return [
    remedy("Find the one process that you mean, and run kill with its PID:", "ps -A -o pid,ppid,args"),
    remedy("A server can be found by its port:", "lsof -nP -iTCP -sTCP:LISTEN"),
    KEEP_PID,
  ].join("\n");
}

function faultOfKill(call: Invocation): Omit<Report, "fix"> | undefined {
  const kill = killOf(readingOf(call));
  if (!kill || !isBesideAgent(call)) return undefined;
  const command = mention(call.argv);
  if (kill.everyProcess) return { message: `${command} signals every process that it may, the agent among them.` };
  // In a nested shell, $PPID is whatever started that shell.
  if (!kill.parent || call.via.some((step) => step.kind === "shell")) return undefined;
  return { message: `${command} signals the parent of this command's shell, which is the agent or its sandbox.` };
}

function faultOfChoice(call: Invocation, context: Context<unknown>): Omit<Report, "fix"> | undefined {
  // Under WSL, taskkill.exe reaches the processes of Windows, and the agent is not one of them.
  if (call.program === "taskkill.exe" && context.platform !== "win32") return undefined;
  const found = agentKillOf(call, context);
  if (!found) return undefined;
  const { victim, killer } = found;
  const subject =
    killer === call
      ? `${mention(call.argv)} signals every process that matches`
      : `kill gets every matching PID from ${mention(call.argv)}`;
  return {
    message: `${subject}, not only those that you started. That takes in \`${victim.file}\`: ${victim.role}.`,
    mayBeMeant: victim.depends,
    span: { start: Math.min(call.span.start, killer.span.start), end: Math.max(call.span.end, killer.span.end) },
  };
}

export const broadKill = defineDetector({
  id: "broad-kill",
  summary: "A kill by name, or of every process, that takes in the agent or its shell",
  severity: "deny",
  programs: ["kill", "killall", "killall5", "pkill", "pgrep", "pidof", "ps", "taskkill", "taskkill.exe"],
  examples: {
    bad: ["killall node", "pkill -9 bash", "pgrep node | xargs kill", "kill -9 -1"],
    good: ['kill "$PID"', "pkill -f '[n]ode server.js'", "lsof -ti :3000 | xargs kill", "killall -0 node"],
  },
  check(call, context) {
    const fault = call.program === "kill" ? faultOfKill(call) : faultOfChoice(call, context);
    if (fault) context.report({ ...fault, fix: fixFor(call) });
  },
});
