import { join } from "node:path";
import { complain } from "../../hook/serve.js";
import { ENTRY, packageRoot } from "../../install/places.js";
import { serveResident } from "../../resident/server.js";
import { UsageError } from "../../system/errors.js";
import { readArguments } from "../arguments.js";

export const help = `Usage: foreshell serve [--config FILE]

The hook as an MCP server on stdin and stdout, which saves starting a process for each command. It opens no port, and
ends when stdin is closed. "foreshell install --resident" registers it.

Its one tool is "check". The arguments are a hook payload, or just "command" and "cwd". The text of the result is what
"foreshell hook" would print, and a refusal is JSON.

Options:
  --config FILE     Read this config, in place of .foreshell.json and the user's
`;

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, { values: ["--config"] });
  if (given.operands.length > 0) throw new UsageError(`unexpected argument ${given.operands[0]}`);
  process.env.FORESHELL_REFUSE = "json";
  await serveResident({
    entry: join(packageRoot(), ENTRY),
    configFile: given.value("--config"),
    complain,
  });
  return 0;
}
