// Says each thing once: once for a call, however many registrations run, and once in a conversation.
import type { Finding, HostName } from "@foreshell/detectors";
import type { ShellCall } from "../hosts/protocol.js";
import { reminder, warning } from "../output/for-agent.js";
import type { JsonObject } from "../system/json.js";
import { claim } from "./state.js";

/** Where a host gives its calls no id, the same command within this time is taken for the same call. */
const SAME_CALL_MILLISECONDS = 3000;
/** What a message takes from its command: `` `sleep 60` `` and `60`. */
const COMMAND_WORDS = /`[^`]*`|\d+/g;

export class Repeats {
  /** Undefined where the host names none, and then nothing counts as a repeat. */
  private readonly conversation: readonly unknown[] | undefined;
  private readonly ownDetectors = new Map<string, boolean>();

  constructor(
    host: HostName,
    payload: JsonObject,
    private readonly call: ShellCall,
  ) {
    // A subagent shares its parent's session, and has read none of it.
    this.conversation = call.session === undefined ? undefined : [host, call.session, payload.agent_id];
  }

  /** False if another registration speaks for this detector in this event. */
  speaksFor(detector: string): boolean {
    const { ownDetectors } = this;
    if (!ownDetectors.has(detector)) ownDetectors.set(detector, this.isFirstTo(detector));
    return ownDetectors.get(detector) === true;
  }

  /**
   * False if another registration rewrites this call to something else. The host would keep one of the two commands,
   * which lacks the other's repair.
   */
  mayRewriteTo(command: string): boolean {
    const agreesWithAnother = !this.isFirstTo(["rewrite", command]);
    return agreesWithAnother || this.isFirstTo(["rewrite"]);
  }

  /** True for just one of the registrations that ask about this subject in this event. */
  isFirstTo(subject: unknown): boolean {
    const { conversation, call } = this;
    if (!conversation) return true;
    const key = [conversation, call.id, call.kind, call.command, call.background, subject];
    return claim("calls", key, call.id ? Infinity : SAME_CALL_MILLISECONDS);
  }

  /** The refusals, and the warnings of a kind that is new to the conversation, which from now on has had them. */
  unheard(findings: readonly Finding[]): Finding[] {
    const { conversation } = this;
    const isNew = new Map<string, boolean>();
    return findings.filter(({ severity, detector, kind, message }) => {
      if (severity === "deny" || !conversation) return true;
      if (!this.speaksFor(detector)) return false;
      const name = JSON.stringify([detector, kind ?? message.replace(COMMAND_WORDS, "")]);
      if (!isNew.has(name)) isNew.set(name, claim("given", [conversation, name]));
      return isNew.get(name);
    });
  }

  /**
   * What to tell the agent of these warnings, if anything. A repeat is dropped, except in a background call: the agent
   * does not see that one's output, so it has no other way to tell that its status cannot be trusted.
   */
  noteFor(warnings: readonly Finding[]): string | undefined {
    const unheard = new Set(this.unheard(warnings));
    const repeated = warnings.find((finding) => !unheard.has(finding) && this.speaksFor(finding.detector));
    const parts = unheard.size > 0 ? [warning([...unheard])] : [];
    if (repeated && this.call.background) parts.push(reminder(repeated));
    return parts.join("\n\n") || undefined;
  }
}
