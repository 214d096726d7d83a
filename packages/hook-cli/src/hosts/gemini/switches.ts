import { dirname } from "node:path";
import { inProject, isFalse, jsonLayers, lastToSet, type Switch, type SwitchPlaces } from "../switches.js";

function namesForeshell(value: unknown): boolean {
  return Array.isArray(value) && value.includes("foreshell");
}

export async function geminiSwitches(places: SwitchPlaces): Promise<Switch[]> {
  const folder = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${folder}/settings.json`;
  const defaults = process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || `${dirname(system)}/system-defaults.json`;
  const layers = [
    ...(await jsonLayers([defaults], { managed: true })),
    ...(await jsonLayers([`${places.folder}/settings.json`, ...inProject(places, ".gemini/settings.json")])),
    ...(await jsonLayers([system], { managed: true })),
  ];
  return [
    ...lastToSet(layers, "hooksConfig.enabled", isFalse),
    // These lists are joined, so each one counts.
    ...layers.flatMap((layer) => lastToSet([layer], "hooksConfig.disabled", namesForeshell)),
  ];
}
