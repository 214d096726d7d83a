// What `doctor` says of custom hooks.
import { join } from "node:path";
import type { Host } from "../../hosts/host.js";
import type { Scope } from "../../hosts/settings.js";
import { causeOf } from "../../system/errors.js";
import type { Diagnosis } from "../diagnosis.js";
import { onPath, projectRoot } from "../places.js";
import { probeCustom } from "../probe.js";
import { runnerOf } from "./file.js";
import { findCustomHooks, type Found } from "./registration.js";

/** Why the hook cannot start, if it cannot. */
function obstacleTo(file: string, { text }: Found, scope: Scope): string | undefined {
  try {
    const runner = runnerOf(file);
    // The user's own registration names a Node.js.
    const usesPath = runner === "python3" || (runner === "node" && scope === "project");
    if (usesPath && !onPath(runner)) return `${runner} is not on PATH`;
    const lostMode = runner === "python3" && !text.includes("exec python3");
    return lostMode ? `${file} can no longer run by itself` : undefined;
  } catch (error) {
    return causeOf(error);
  }
}

function diagnoseHook(host: Host, scope: Scope, found: Found): Diagnosis {
  const { name, path, text } = found;
  const root = projectRoot() ?? process.cwd();
  const file = scope === "project" ? join(root, name) : name;
  const words = `${host.name}${scope === "project" ? " --project" : ""} --hook ${file}`;
  const remedy = `Mend that and run "foreshell install ${words}", or run "foreshell uninstall ${words}".`;
  const obstacle = obstacleTo(file, found, scope);
  if (obstacle) return { level: "fault", text: `${path}: the hook ${name} does not run: ${obstacle}`, remedy };
  // A project's hook is whatever code was cloned.
  if (scope === "project") return { level: "ok", text: `${path}: the hook ${name} is there, and was not run` };

  const wrong = probeCustom(text, host.settings.format, root);
  if (wrong) return { level: "fault", text: `${path}: ${name}: ${wrong}`, remedy };
  return { level: "ok", text: `${path}: the hook ${name} passes a harmless command` };
}

export async function diagnoseCustomHooks(host: Host, scope: Scope): Promise<Diagnosis[]> {
  return (await findCustomHooks(host, scope)).map((found) => diagnoseHook(host, scope, found));
}
