import type { Host } from "../../hosts/host.js";
import { allHosts, hostNames } from "../../hosts/index.js";
import type { Scope } from "../../hosts/settings.js";
import { applyToHost, readRequest, type Request } from "../../install/apply.js";
import { installation, type Change } from "../../install/change.js";
import { readHook, type CustomHook } from "../../install/custom/file.js";
import { customRegistration } from "../../install/custom/registration.js";
import { isPresent, onPath, packageRoot, projectCopy } from "../../install/places.js";
import { FORESHELL, type Registration } from "../../install/registration.js";
import { addServer, removeServer } from "../../install/resident/apply.js";
import { residentOf, residentRegistration } from "../../install/resident/entry.js";
import { visible } from "../../output/visible.js";
import { UsageError } from "../../system/errors.js";
import { print, printError } from "../../system/io.js";

export const help = `Usage: foreshell install [HOST...] [--hook FILE | --resident] [--project] [--dry-run]

Registers the hook with the coding agents on this machine, or with those named. Running it again is safe.
Hosts: ${hostNames().join(", ")}

Options:
  --hook FILE   Register a hook of your own: a .js, .cjs, .mjs or .py file, or an executable
  --resident    Have Claude Code ask a server that it keeps running, which is faster than a process for each command
  --project     Write the project's settings, to commit, in place of your own
  --dry-run     Show the change and write nothing

Exit status: 0 on success, 1 if no agent was found or a file was left untouched, 2 on misuse.
`;

/** Where npx, pnpm dlx, yarn dlx and bunx unpack a package: `~/.npm/_npx/1a2b/node_modules/foreshell`. */
const IN_TEMPORARY_CACHE = /\/(_npx|dlx|dlx-\d+|bunx-[^/]+)\//;

function caution(scope: Scope): string | undefined {
  if (scope === "user") {
    if (!IN_TEMPORARY_CACHE.test(packageRoot())) return undefined;
    return 'this copy is in a temporary cache such as npx\'s, and the hook stops when that is cleared. Run "npm install -g" on Foreshell\'s tarball, then "foreshell install".';
  }
  if (projectCopy(process.cwd()) ?? onPath("foreshell")) return undefined;
  return 'the hook does nothing until Foreshell is in the project or on PATH. Run "npm install --save-dev" on its tarball or git URL.';
}

function customCaution({ runner, lacksForeshell }: CustomHook): string | undefined {
  if (lacksForeshell)
    return 'the hook imports Foreshell, which is not installed where the file is. It fails until then, and on Copilot CLI that stops every command. Run "npm install" on Foreshell\'s tarball in its folder.';
  return runner === "python3" && !onPath(runner) ? "the hook does nothing until python3 is on PATH." : undefined;
}

/** Gives whether it worked. */
async function register(hook: Registration, host: Host, request: Request): Promise<boolean> {
  const plan = (path: string): Promise<Change> => installation(hook, host, request.scope, path);
  const { result, path } = await applyToHost(hook, host, request, plan, "registered in");
  if (result === "failed") return false;
  if (result === "unchanged") print(`${host.title}: already registered in ${visible(path)}\n`);
  const note = host.settings.notes?.[request.scope];
  if (note) print(`  ${note}\n`);
  return true;
}

/** The server is listed before a hook asks it, and removed only when none does. */
async function registerForeshell(host: Host, request: Request): Promise<boolean> {
  const resident = request.resident ? residentOf(host) : undefined;
  if (resident) {
    const hook = residentRegistration(resident);
    // Settings that cannot take the hook are reported below, and get no server.
    const fits = await installation(hook, host, "user", hook.path(host, "user")).then(Boolean, () => false);
    if (fits && (await addServer(host, resident, request)).result === "failed") return false;
    if (!(await register(hook, host, request))) return false;
    print(`  ${resident.note}\n`);
    return true;
  }
  if (!(await register(FORESHELL, host, request))) return false;
  const { resident: obstacle = "it cannot put a hook's question to a server" } = host.settings;
  if (request.resident) print(`  It keeps the process hook, since ${String(obstacle)}.\n`);
  return (await removeServer(host, request)) !== "failed";
}

export async function run(words: readonly string[]): Promise<number> {
  const request = readRequest(words, ["--resident"]);
  const { scope, file } = request;
  if (request.resident && file !== undefined) throw new UsageError("--resident is only for Foreshell's own hook");
  if (request.resident && scope === "project")
    throw new UsageError("--resident is only for your own settings: a teammate's agent may not start the server");
  const custom = file === undefined ? undefined : readHook(file, scope);
  const hosts = request.hosts.length > 0 ? request.hosts : allHosts().filter((host) => isPresent(host, scope));
  if (hosts.length === 0) {
    printError(
      `No coding agent was found on PATH or by its settings folder. Name one, as in "foreshell install claude".\nHosts: ${hostNames().join(", ")}\n`,
    );
    return 1;
  }
  let failures = 0;
  for (const host of hosts) {
    if (custom && !custom.usesRunHook && host.settings.needsAnswer && request.hosts.length === 0) {
      print(
        `${host.title}: skipped, since it may block every command that a hook passes in silence. Name it to register.\n`,
      );
      continue;
    }
    const worked = custom ? register(customRegistration(custom), host, request) : registerForeshell(host, request);
    if (!(await worked)) failures++;
  }
  const warning = custom ? customCaution(custom) : caution(scope);
  if (warning) printError(`Warning: ${warning}\n`);
  if (request.dryRun) print("Nothing was written.\n");
  else if (failures < hosts.length) print('Restart any agent that is running. "foreshell doctor" checks the result.\n');
  return failures > 0 ? 1 : 0;
}
