// Settings that turn a host's hooks off. A host reads its files as layers, of which the last to set a key wins.
import { isObject } from "../system/json.js";
import { readSettingsFile } from "../system/settings-file.js";

export interface SwitchPlaces {
  /** The host's folder of the user's files. */
  readonly folder: string;
  /** The project's root. */
  readonly root: string | undefined;
  /** The files in which the hook is registered. */
  readonly registrations: readonly string[];
}

export interface Switch {
  readonly key: string;
  /** Undefined for a variable of the environment. */
  readonly layer?: Layer;
}

export interface Layer {
  readonly path: string;
  /** An administrator's file. */
  readonly managed: boolean;
  /** The value of a key such as `hooksConfig.enabled`. */
  get(key: string): unknown;
}

/** A file that is missing or cannot be read sets nothing. */
export async function jsonLayers(paths: readonly string[], { managed = false } = {}): Promise<Layer[]> {
  const read = async (path: string): Promise<Layer> => {
    const settings = (await readSettingsFile(path).catch(() => undefined))?.value;
    const get = (key: string): unknown =>
      key.split(".").reduce((value, name) => (isObject(value) ? value[name] : undefined), settings);
    return { path, managed, get };
  };
  return Promise.all(paths.map(read));
}

export function inProject({ root }: SwitchPlaces, ...files: string[]): string[] {
  return root === undefined ? [] : files.map((file) => `${root}/${file}`);
}

/** The switch, if the layer that decides this key turns hooks off with it. */
export function lastToSet(layers: readonly Layer[], key: string, isOff: (value: unknown) => boolean): Switch[] {
  const layer = layers.findLast((each) => each.get(key) !== undefined);
  return layer && isOff(layer.get(key)) ? [{ key, layer }] : [];
}

export function isTrue(value: unknown): boolean {
  return value === true;
}

export function isFalse(value: unknown): boolean {
  return value === false;
}
