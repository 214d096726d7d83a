import { spawn, type ChildProcess } from "node:child_process";

export type Exit =
  | { readonly status: number; readonly stdout: string; readonly stderr: string }
  | { readonly failure: string; readonly fatal: boolean };

export interface Program {
  readonly argv: readonly [string, ...string[]];
  /** Added to its environment. */
  readonly variables?: Readonly<Record<string, string>> | undefined;
}

const MOST_OUTPUT = 1 << 20;
const GROUPS = process.platform !== "win32";

/** Each hook leads a process group, so that a shell script ends together with the program that it waits for. */
function end(child: ChildProcess): void {
  try {
    if (GROUPS && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    else child.kill("SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** A terminal's interrupt does not reach another process group, so `work` is told of it before this process ends. */
export async function interruptibly<T>(work: (interruption: AbortSignal) => Promise<T>): Promise<T> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const controller = new AbortController();
  const pass = (signal: NodeJS.Signals): void => {
    controller.abort();
    process.kill(process.pid, signal);
  };
  for (const signal of signals) process.once(signal, pass);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of signals) process.off(signal, pass);
  }
}

/** Starts the hook without a shell. The payload reaches it only on stdin. */
export function runHookProcess(
  { argv, variables }: Program,
  input: string,
  seconds: number,
  interruption?: AbortSignal,
): Promise<Exit> {
  return new Promise((resolve) => {
    const [program, ...words] = argv;
    const child = spawn(program, words, {
      env: { ...process.env, ...variables, FORESHELL_PROBE: "1" },
      detached: GROUPS,
    });
    const output = { stdout: "", stderr: "" };
    const timer = setTimeout(() => abandon(`the hook did not answer in ${seconds} s`), seconds * 1000);
    const interrupt = (): void => end(child);
    interruption?.addEventListener("abort", interrupt);

    function finish(exit: Exit): void {
      clearTimeout(timer);
      interruption?.removeEventListener("abort", interrupt);
      resolve(exit);
    }
    function abandon(failure: string): void {
      end(child);
      for (const stream of child.stdio) stream?.destroy();
      finish({ failure, fatal: true });
    }

    child.on("error", (error) => abandon(`the hook could not be started (${error.message})`));
    child.on("close", (status, signal) =>
      finish(status === null ? { failure: `the hook was ended by ${signal}`, fatal: false } : { status, ...output }),
    );
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
        if (output[name].length > MOST_OUTPUT) abandon(`the hook printed more than ${MOST_OUTPUT >> 20} MiB`);
      });
    }
    // A hook may answer without reading its input.
    child.stdin.on("error", () => {}).end(input);
  });
}
