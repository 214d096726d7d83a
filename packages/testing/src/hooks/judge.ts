import { isObject, parseObject, type JsonObject } from "@foreshell/hook-cli/internal";
import type { Answer, Judge } from "../properties/types.js";
import type { Host } from "./hosts.js";
import { runHookProcess, type Exit, type Program } from "./process.js";

export interface Hook extends Program {
  readonly host: Host;
  readonly seconds: number;
  /** Also send the event after the command, where the host has warnings wait for it. */
  readonly warns: boolean;
}

const LONGEST_DETAIL = 600;

function excerpt(text: string): string {
  const trimmed = text.trim();
  return trimmed.length > LONGEST_DETAIL ? `${trimmed.slice(0, LONGEST_DETAIL)}…` : trimmed;
}

/** Hosts ignore output that is not a JSON object. */
function outputOf(stdout: string): JsonObject {
  try {
    return parseObject(stdout);
  } catch {
    return {};
  }
}

/** `command` is given for the event before it runs, when it can still be rewritten. */
function readAnswer(exit: Exit, host: Host, showsNotes: boolean, command?: string): Answer {
  if ("failure" in exit) return { verdict: "fault", detail: exit.failure, fatal: exit.fatal };
  const said = excerpt(exit.stderr);
  if (exit.status === 2 && (said || !host.needsReason)) return { verdict: "deny", detail: said };
  if (exit.status !== 0) {
    const cause = said ? `: ${said}` : " and nothing on stderr";
    return { verdict: "fault", detail: `the hook failed with exit status ${exit.status}${cause}` };
  }
  const output = outputOf(exit.stdout);
  const reason = host.refusal(output);
  if (reason !== undefined) return { verdict: "deny", asks: host.asks?.(output) === true, detail: excerpt(reason) };
  const approves = host.approves?.(output) === true;
  const input = command === undefined ? undefined : host.rewrite?.(output);
  if (isObject(input) && typeof input.command === "string" && input.command !== command)
    return { verdict: "rewrite", approves, rewritten: input.command, detail: excerpt(input.command) };
  const note = showsNotes ? host.note(output) : undefined;
  if (typeof note === "string" && note !== "") return { verdict: "warn", approves, detail: excerpt(note) };
  // An answer in another host's form is the usual cause of a miss, so it is shown.
  return { verdict: "allow", approves, detail: excerpt(exit.stdout) };
}

export function hookJudge({ host, seconds, warns, ...program }: Hook, cwd: string, interruption?: AbortSignal): Judge {
  const send = (payload: JsonObject): Promise<Exit> =>
    runHookProcess(program, `${JSON.stringify(payload)}\n`, seconds, interruption);
  return async (command) => {
    const before = readAnswer(await send(host.payload(command, cwd)), host, !host.payloadAfter, command);
    if (before.verdict !== "allow" || !warns || !host.payloadAfter) return before;
    const after = readAnswer(await send(host.payloadAfter(command, cwd)), host, true);
    // By then the command has run, so a refusal is only a note.
    return after.verdict === "deny" ? { ...after, verdict: "warn" } : after;
  };
}
