import { inProject, isTrue, jsonLayers, lastToSet, type Switch, type SwitchPlaces } from "../switches.js";

const KEY = "disableAllHooks";

export async function copilotSwitches(places: SwitchPlaces): Promise<Switch[]> {
  const settings = await jsonLayers([
    ...inProject(places, ".claude/settings.json", ".github/copilot/settings.json"),
    ...inProject(places, ".claude/settings.local.json", ".github/copilot/settings.local.json"),
  ]);
  // In a file of hooks, the key speaks for that file alone.
  const files = await jsonLayers(places.registrations);
  return [...lastToSet(settings, KEY, isTrue), ...files.flatMap((file) => lastToSet([file], KEY, isTrue))];
}
