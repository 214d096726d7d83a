/** The command line is wrong. */
export class UsageError extends Error {}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
