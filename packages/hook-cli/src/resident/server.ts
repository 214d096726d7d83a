// The hook as an MCP server on the standard descriptors.
import { version } from "../../package.json";
import { causeOf } from "../system/errors.js";
import { answerCall, type Resident } from "./answer.js";
import { TOOL } from "./arguments.js";

/** As for a payload on stdin. */
const LARGEST_MESSAGE = 64 << 20;

const LISTING = {
  name: TOOL,
  description: "Answers a hook's payload. It is for the host's hooks, and not for the model.",
  inputSchema: { type: "object" as const },
  annotations: { readOnlyHint: true },
  // Claude Code and Codex then keep the tool from the model, and still let a hook call it.
  _meta: { ui: { visibility: ["app"] } },
};

/** Resolves when the host has closed its end. */
export async function serveResident(resident: Resident): Promise<void> {
  const { Server } = await import("@modelcontextprotocol/server");
  const { serveStdio, StdioServerTransport } = await import("@modelcontextprotocol/server/stdio");
  const makeServer = (): InstanceType<typeof Server> => {
    const server = new Server({ name: "foreshell", version }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: [LISTING] }));
    server.setRequestHandler("tools/call", async ({ params }) => {
      if (params.name !== TOOL)
        return { isError: true, content: [{ type: "text", text: `The only tool is ${TOOL}.` }] };
      return { content: [{ type: "text", text: await answerCall(params.arguments ?? {}, resident) }] };
    });
    return server;
  };
  const report = (error: unknown): void => resident.complain(causeOf(error));
  process.on("uncaughtException", report);
  // The host may have stopped reading it.
  process.stderr.on("error", () => undefined);

  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LARGEST_MESSAGE });
  serveStdio(makeServer, { transport, onerror: report });
  // A server that can no longer hear must end, so that the host starts another.
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
}
