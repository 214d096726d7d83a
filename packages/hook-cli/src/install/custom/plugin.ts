// OpenCode has no command hooks, so a custom hook gets a plugin that starts it. Its first line is a stored format.
import { createHash } from "node:crypto";
import { TIMEOUT_SECONDS } from "../../hosts/settings.js";

/** `// foreshell-custom-v1 "/home/me/guard.py"` */
const FIRST_LINE = /^\ufeff?\/\/ foreshell-custom-v\d+ (".*")/;
const HASH_DIGITS = 8;

export const PLUGIN_PREFIX = "foreshell-custom-";

export function pluginFileName(name: string): string {
  return `${PLUGIN_PREFIX}${createHash("sha256").update(name).digest("hex").slice(0, HASH_DIGITS)}.js`;
}

export function nameInPlugin(text: string): string | undefined {
  const quoted = FIRST_LINE.exec(text)?.[1];
  return quoted && (JSON.parse(quoted) as string);
}

export function customPlugin(name: string, command: string): string {
  return `// foreshell-custom-v1 ${JSON.stringify(name)}
// Written by \`foreshell install --hook\`, and removed by \`foreshell uninstall --hook\`.
import { execFile } from "node:child_process";

const COMMAND = ${JSON.stringify(command)};

// Status 2 refuses. After any other failure OpenCode goes on unchecked.
function ask(payload) {
  return new Promise((resolve) => {
    const options = { cwd: payload.directory, timeout: ${TIMEOUT_SECONDS * 1000}, maxBuffer: Infinity };
    const child = execFile("/bin/sh", ["-c", COMMAND], options, (error, stdout, stderr) => {
      if (error?.code === 2) return resolve({ permissionDecision: "deny", permissionDecisionReason: stderr.trimEnd() });
      try {
        const { hookSpecificOutput, systemMessage } = JSON.parse(stdout);
        resolve({ ...hookSpecificOutput, systemMessage });
      } catch {
        resolve({});
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

export const Foreshell = async ({ directory }) => {
  const notes = new Map();
  return {
    async "tool.execute.before"(input, output) {
      if (input.tool !== "bash") return;
      const answer = await ask({ input, output, directory, appliesRewrites: true });
      if (["deny", "ask"].includes(answer.permissionDecision)) throw new Error(answer.permissionDecisionReason);
      if (answer.updatedInput?.command) output.args.command = answer.updatedInput.command;
      const note = [answer.additionalContext, answer.systemMessage].filter(Boolean).join("\\n\\n");
      if (note) notes.set(input.callID, note);
    },
    async "tool.execute.after"({ callID }, output) {
      if (notes.has(callID)) output.output += "\\n\\n" + notes.get(callID);
      notes.delete(callID);
    },
  };
};
`;
}
