// What `explain --payload` is asked about: the command in a hook payload, read as the hook reads it.
import type { Gap } from "@foreshell/analysis";
import { readPayload } from "../hook/payload.js";
import { projectOf } from "../hook/project-root.js";
import { platformOf } from "../hosts/protocol.js";
import { protocolOf } from "../hosts/protocols.js";
import { causeOf, UsageError } from "../system/errors.js";
import { printError } from "../system/io.js";
import type { JsonObject } from "../system/json.js";
import type { Arguments } from "./arguments.js";
import { readSurroundings, unreadShellNotice, type Surroundings } from "./subject.js";

export interface Subject {
  /** Undefined when a payload holds no shell command that is about to run. */
  readonly command: string | undefined;
  readonly surroundings: Surroundings;
  /** Where the config is looked for. */
  readonly project: string | undefined;
  /** What is known not to be understood before the analysis starts. */
  readonly gaps: readonly Gap[];
}

function payloadOnStdin(): JsonObject {
  try {
    return readPayload((text) => printError(`foreshell: ${text}\n`));
  } catch (error) {
    throw new Error(`could not read the hook payload (${causeOf(error)})`, { cause: error });
  }
}

/** An option that is given wins over the payload. */
export async function subjectOfPayload(given: Arguments): Promise<Subject> {
  if (given.operands.some((operand) => operand !== "-"))
    throw new UsageError("--payload reads stdin, and takes no shell command");
  const asked = readSurroundings(given);
  const payload = payloadOnStdin();
  const protocol = protocolOf(payload);
  const event = protocol.read(payload);
  const host = given.has("--host") ? asked.host : protocol.name;
  const platform = given.has("--platform") ? asked.platform : platformOf(payload);
  const cwd = given.has("--cwd") ? asked.cwd : event?.cwd;
  const projectRoot = event && projectOf(protocol, { ...event, cwd }).projectRoot;
  const place = {
    surroundings: { ...asked, host, platform, cwd, projectRoot },
    project: cwd ?? event?.project ?? asked.cwd,
  };
  if (event?.kind !== "before") return { ...place, command: undefined, gaps: [] };

  const { command } = event;
  if (given.has("--shell")) return { ...place, command, gaps: [] };
  const { name, dialect } = await protocol.shell({ platform, project: event.project ?? cwd });
  if (dialect) return { ...place, surroundings: { ...place.surroundings, shell: dialect }, command, gaps: [] };
  // A hook that approves must not trust a reading of PowerShell as bash.
  const span = { start: 0, end: command.length };
  const gap: Gap = { kind: "unknown-code", message: unreadShellNotice(host, name), span, text: command };
  return { ...place, command, gaps: [gap] };
}
