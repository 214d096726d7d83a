// OpenCode has no command hooks. A payload here is the two arguments of a plugin's callback, and the plugin's directory.
import { isObject, type JsonObject } from "../../system/json.js";
import { directory, nestedRewrite, text, toolInput, usualAnswers, type Protocol } from "../protocol.js";
import { opencodeShell } from "./shell.js";

export function isFromOpencode({ input, output }: JsonObject): boolean {
  return isObject(input) && isObject(output) && "tool" in input;
}

export const opencodeProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "opencode",
  shell: opencodeShell,

  read({ input, output, directory: base }) {
    if (!isObject(input) || !isObject(output) || input.tool !== "bash" || !("args" in output)) return undefined;
    const { command, workdir, timeout } = toolInput(output.args);
    return {
      kind: "before",
      id: text(input.callID),
      command,
      cwd: directory(base, workdir),
      project: directory(base),
      session: text(input.sessionID),
      background: undefined,
      timeout: typeof timeout === "number" ? timeout : undefined,
    };
  },

  rewrite: (rewrite, { output }) => nestedRewrite(rewrite, isObject(output) && output.args),
  // Someone else's plugin may pipe this payload to `foreshell hook`, and would take a rewrite for a pass.
  obeysRewrite: (payload) => payload.appliesRewrites === true,
};
