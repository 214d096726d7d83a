import { visible } from "../output/visible.js";
import { causeOf, UsageError } from "../system/errors.js";
import { printError } from "../system/io.js";

/** Says why a command such as `foreshell check` failed, and gives its exit status. */
export function failWith(command: string, error: unknown): number {
  const hint = error instanceof UsageError ? `Try "${command} --help".\n` : "";
  printError(`${command}: ${visible(causeOf(error))}\n${hint}`);
  return 2;
}
