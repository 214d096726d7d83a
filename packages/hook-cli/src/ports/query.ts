// Loaded on use: most commands need no lookup, and node:child_process is slow to load.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import type { Query, QueryResult } from "@foreshell/detectors";

const LARGEST_OUTPUT = 16 << 20;
const MOST_AT_ONCE = 16;

/** No prompt, pager, colour or notice, whatever the user has set for a terminal. */
const UNATTENDED = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_FORCE_TTY: "",
  GH_DEBUG: "0",
  GIT_TERMINAL_PROMPT: "0",
  CLICOLOR_FORCE: "0",
  NO_COLOR: "1",
};

function environment(added: Query["env"]): NodeJS.ProcessEnv {
  // A relative entry of PATH would find a program in whichever directory the command names.
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined;
  return { ...process.env, ...added, ...UNATTENDED, PATH };
}

export function runQuery(
  { argv: [program = "", ...words], cwd, env }: Query,
  signal: AbortSignal,
): Promise<QueryResult> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (cwd !== undefined && !existsSync(cwd)) throw new Error(`the directory ${cwd} does not exist yet`);
    // In a process group of its own, so that a wrapper script can be ended together with its children.
    const detached = process.platform !== "win32";
    const child = spawn(program, words, { cwd, env: environment(env), stdio: ["ignore", "pipe", "pipe"], detached });
    const stop = (reason: unknown): void => {
      try {
        if (child.pid !== undefined) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has ended already.
      }
      child.stdout.destroy();
      child.stderr.destroy();
      child.unref();
      reject(reason);
    };
    const abort = (): void => stop(signal.reason);
    signal.addEventListener("abort", abort);

    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= LARGEST_OUTPUT) output[stream].push(chunk);
        else stop(new Error(`${program} printed more than ${LARGEST_OUTPUT >> 20} MiB`));
      });
    }
    child.on("error", (error: NodeJS.ErrnoException) =>
      reject(error.code === "ENOENT" ? new Error(`${program} is not on PATH`) : error),
    );
    child.on("close", (status, ending) => {
      signal.removeEventListener("abort", abort);
      if (status === null) return reject(new Error(`${program} was ended by ${ending}`));
      const stdout = Buffer.concat(output.stdout).toString();
      const stderr = Buffer.concat(output.stderr).toString();
      resolve({ status, stdout, stderr });
    });
  });
}

export interface QueryQueue {
  running: number;
  readonly waiting: (() => void)[];
}

/** Waits while too many queries are running. One that ends hands its place straight to the next. */
export async function runInTurn(queue: QueryQueue, query: Query, signal: AbortSignal): Promise<QueryResult> {
  if (queue.running < MOST_AT_ONCE) queue.running++;
  else await new Promise<void>((resume) => queue.waiting.push(resume));
  try {
    return await runQuery(query, signal);
  } finally {
    const next = queue.waiting.shift();
    if (next) next();
    else queue.running--;
  }
}
