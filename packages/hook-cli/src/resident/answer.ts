// Answers one call of the resident hook. Only work that is sure to be brief is done on the thread that all calls share.
import { execFile } from "node:child_process";
import { namesPlugins } from "../config/load.js";
import { answerPayload, reportFailure, type Complain } from "../hook/answer.js";
import { LONGEST_BRIEF_COMMAND } from "../hook/watch.js";
import { nestedRefusal, type Answer } from "../hosts/protocol.js";
import { protocolOf } from "../hosts/protocols.js";
import { TIMEOUT_SECONDS } from "../hosts/settings.js";
import type { JsonObject } from "../system/json.js";
import { payloadOf } from "./arguments.js";

export interface Resident {
  /** The file that `foreshell hook` is run from. */
  readonly entry: string;
  readonly configFile: string | undefined;
  readonly complain: Complain;
}

/** The end of a turn reads a whole transcript. A plugin may hang, print or be edited, and cannot be loaded twice. */
async function needsProcess(payload: JsonObject, { configFile }: Resident): Promise<boolean> {
  const event = protocolOf(payload).read(payload);
  if (!event) return false;
  return event.kind === "stop" || event.command.length > LONGEST_BRIEF_COMMAND || namesPlugins(configFile);
}

function askProcess(payload: JsonObject, { entry, configFile }: Resident): Promise<Answer> {
  const words = [entry, "hook", ...(configFile === undefined ? [] : ["--config", configFile])];
  const options = { timeout: TIMEOUT_SECONDS * 1000, killSignal: "SIGKILL", maxBuffer: Infinity } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, words, options, (error, stdout, stderr) => {
      if (error && error.code !== 2) reject(new Error(`its process ended with ${error.signal ?? error.code}`));
      else resolve({ status: error ? 2 : 0, stdout, stderr });
    });
    child.stdin?.on("error", () => undefined).end(JSON.stringify(payload));
  });
}

/** The text of the tool's result, which is what the process hook prints. It never rejects. */
export async function answerCall(given: JsonObject, resident: Resident): Promise<string> {
  const { configFile, complain } = resident;
  try {
    const payload = payloadOf(given);
    const answer = (await needsProcess(payload, resident))
      ? await askProcess(payload, resident)
      : await answerPayload(payload, { configFile }, complain);
    // A result has no exit status.
    if (answer.status === 2) return nestedRefusal(answer.stderr?.trimEnd() ?? "").stdout ?? "";
    if (answer.stderr) process.stderr.write(answer.stderr);
    return answer.stdout ?? "";
  } catch (error) {
    await reportFailure("check the command", error, { configFile }, complain);
    return "";
  }
}
