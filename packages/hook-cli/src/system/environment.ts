import type * as Os from "node:os";

/** The variables that the agent's shell surely shares with this process. Its start-up files may change any other. */
export function knownVariables(vouchedFor: readonly string[] = []): Record<string, string> {
  const known: Record<string, string> = process.env.HOME ? { HOME: process.env.HOME } : {};
  for (const name of vouchedFor) {
    const value = process.env[name];
    if (typeof value === "string") known[name] = value;
  }
  return known;
}

/** A registration asks for this with a variable, which an older release ignores, where it would complain of a flag. */
export function refusesWithJson(): boolean {
  return process.env.FORESHELL_REFUSE === "json";
}

/** The host that the registration was written for, where it says. Only Codex's does. */
export function registeredHost(): string | undefined {
  return process.env.FORESHELL_HOST || undefined;
}

export function homeDirectory(): string | undefined {
  return process.env.HOME || process.env.USERPROFILE || undefined;
}

/** Undefined when the directory has been deleted. */
export function workingDirectory(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

/** The shell of the user's passwd entry, if there is one. */
export async function passwdShell(): Promise<string | undefined> {
  // Loaded on use, as only one host needs it.
  const { userInfo }: typeof Os = await import("node:os");
  try {
    return userInfo().shell ?? undefined;
  } catch {
    return undefined;
  }
}

/** Where the ledger and the hook's other state are kept. Throws when there is no home to keep them in. */
export function stateDirectory(): string {
  const { XDG_STATE_HOME: base, HOME: home } = process.env;
  if (base?.startsWith("/")) return `${base}/foreshell`;
  if (!home) throw new Error("neither XDG_STATE_HOME nor HOME is set");
  return `${home}/.local/state/foreshell`;
}
