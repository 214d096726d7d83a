import { readdirSync } from "node:fs";
import { inProject, isTrue, jsonLayers, lastToSet, type Switch, type SwitchPlaces } from "../switches.js";

/** `--safe-mode` and `--bare` set these. */
const VARIABLES = ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"];

function isOn(value: unknown): boolean {
  return ["1", "true", "yes", "on"].includes(String(value).trim().toLowerCase());
}

function namesHooks(value: unknown): boolean {
  return value === true || (Array.isArray(value) && value.includes("hooks"));
}

function managedFiles(): string[] {
  const folder = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
  const main = `${folder}/managed-settings.json`;
  try {
    const names = readdirSync(`${folder}/managed-settings.d`).filter(
      (name) => name.endsWith(".json") && !name.startsWith("."),
    );
    return [main, ...names.sort().map((name) => `${folder}/managed-settings.d/${name}`)];
  } catch {
    return [main];
  }
}

export async function claudeSwitches(places: SwitchPlaces): Promise<Switch[]> {
  const own = await jsonLayers([
    `${places.folder}/settings.json`,
    ...inProject(places, ".claude/settings.json", ".claude/settings.local.json"),
  ]);
  const managed = await jsonLayers(managedFiles(), { managed: true });
  return [
    ...lastToSet([...own, ...managed], "disableAllHooks", isTrue),
    ...lastToSet(managed, "allowManagedHooksOnly", isTrue),
    ...lastToSet(managed, "strictPluginOnlyCustomization", namesHooks),
    ...VARIABLES.filter((key) => isOn(process.env[key])).map((key) => ({ key })),
  ];
}
