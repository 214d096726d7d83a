import { readArguments } from "../cli/arguments.js";
import { visible } from "../output/visible.js";
import { causeOf } from "../system/errors.js";
import { print, printError } from "../system/io.js";
import type { JsonObject } from "../system/json.js";
import { answerPayload, reportFailure } from "./answer.js";
import type { ServeOptions } from "./options.js";
import { readPayload } from "./payload.js";

export function complain(text: string): void {
  printError(`foreshell: ${visible(text)}\n`);
}

/** Exit status 2 would refuse every command, so a mistake in the registration is only reported. */
function withArguments(words: readonly string[], options: ServeOptions): ServeOptions {
  if (words.length === 0) return options;
  try {
    return {
      ...options,
      configFile: readArguments(words, { values: ["--config"] }).value("--config") ?? options.configFile,
    };
  } catch (error) {
    complain(`${causeOf(error)} in the hook's command; ignoring its options`);
    return options;
  }
}

function keepConsoleOffStdout(): void {
  const log = (...values: unknown[]): void => console.error(...values);
  // As under `--frozen-intrinsics`.
  if (!Object.isExtensible(console)) globalThis.console = { ...console };
  console.log = console.info = console.debug = log;
}

/** Answers the payload on stdin, and gives the exit status. */
export async function serve(words: readonly string[], given: ServeOptions): Promise<number> {
  const options = withArguments(words, given);
  let payload: JsonObject;
  try {
    payload = readPayload(complain);
  } catch (error) {
    await reportFailure("read the hook payload", error, options, complain);
    return 0;
  }
  // Whatever a detector prints or throws on the side must not become part of the answer.
  keepConsoleOffStdout();
  process.on("uncaughtException", (error) =>
    complain(`a detector failed (${causeOf(error)}); allowing what it would check`),
  );
  const { status, stdout, stderr } = await answerPayload(payload, options, complain);
  try {
    if (stdout) print(stdout);
  } catch (error) {
    complain(`could not answer (${causeOf(error)})`);
  }
  if (stderr) printError(stderr);
  return status;
}
