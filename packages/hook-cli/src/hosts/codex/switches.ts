import { readRegularFile } from "../../system/files.js";
import { inProject, isFalse, isTrue, lastToSet, type Layer, type Switch, type SwitchPlaces } from "../switches.js";
import { tomlBooleans } from "./toml.js";

/** The second is the older name of the first. */
const FEATURE_KEYS = ["features.hooks", "features.codex_hooks"];

function tomlLayer(path: string, { managed = false } = {}): Layer {
  try {
    const values = tomlBooleans(readRegularFile(path)?.toString() ?? "");
    return { path, managed, get: (key) => values.get(key) };
  } catch {
    return { path, managed, get: () => undefined };
  }
}

export async function codexSwitches(places: SwitchPlaces): Promise<Switch[]> {
  const requirements = tomlLayer("/etc/codex/requirements.toml", { managed: true });
  const layers = [
    tomlLayer("/etc/codex/config.toml", { managed: true }),
    ...[`${places.folder}/config.toml`, ...inProject(places, ".codex/config.toml")].map((path) => tomlLayer(path)),
    tomlLayer("/etc/codex/managed_config.toml", { managed: true }),
    requirements,
  ];
  const key = FEATURE_KEYS.find((name) => layers.some((layer) => layer.get(name) !== undefined));
  return [
    ...(key ? lastToSet(layers, key, isFalse) : []),
    ...lastToSet([requirements], "allow_managed_hooks_only", isTrue),
  ];
}
