// Reading and merging are two steps, since what the files hold can add to the detectors that they are held against.
import { dirname, isAbsolute } from "node:path";
import type { Wrapper } from "@foreshell/analysis";
import { builtinDetectors, type Config, type Detector, type Mutation } from "@foreshell/detectors";
import { withPlugins } from "../plugins/collect.js";
import { guarded } from "../plugins/guard.js";
import { homeDirectory } from "../system/environment.js";
import { causeOf } from "../system/errors.js";
import { isObject } from "../system/json.js";
import { lineFinder, readSettingsFile, SettingsSyntaxError, type SettingsFile } from "../system/settings-file.js";
import { discoverConfig, type ConfigPlace, type ConfigSource } from "./discover.js";
import { inPrimaryCheckout } from "./primary-checkout.js";
import { validate } from "./validate.js";
import type { Configurable } from "./format.js";
import type { Mistake, Setting } from "./validate.js";

export interface Problem {
  readonly file: string;
  readonly line: number | undefined;
  readonly message: string;
  /** Nothing of the file applies. */
  readonly unreadable: boolean;
}

export type ConfigFile = ConfigSource & ({ readonly content: SettingsFile } | { readonly problem: Problem });

export interface LoadedConfig {
  readonly config: Config & { readonly wrappers: readonly Wrapper[] };
  /** The detectors to run, those of plugins included. */
  readonly detectors: readonly Detector[];
  readonly sources: readonly ConfigSource[];
  /** By detector id, the file that gave its severity, or else the last that gave it options. */
  readonly setBy: ReadonlyMap<string, string>;
  readonly problems: readonly Problem[];
  /** Whether the hook keeps a ledger. */
  readonly ledger: boolean;
  /** Whether the hook may run a repaired command in place of the agent's. */
  readonly repair: boolean;
}

/** As in `FORESHELL_LEDGER=off`. */
const SWITCHED_OFF = ["off", "false", "no", "0"];
const UNTRUSTED = '"plugins" is ignored in a project\'s config; name them in your own config, or with --config';

export function showProblem({ file, line, message, unreadable }: Problem): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}${unreadable ? "; none of this config applies" : ""}`;
}

async function readConfigFile(source: ConfigSource): Promise<ConfigFile> {
  try {
    const content = await readSettingsFile(source.path);
    if (!content) throw new Error("no such file");
    return { ...source, content };
  } catch (error) {
    const line = error instanceof SettingsSyntaxError ? error.line : undefined;
    const message = causeOf(error).replace(`${source.path} is `, "");
    return { ...source, problem: { file: source.path, line, message, unreadable: true } };
  }
}

/** `..` is left in: after a symbolic link, only the file system knows where it leads. */
function absolute(path: string, folder: string): string {
  const home = homeDirectory();
  if (home && (path === "~" || path.startsWith("~/"))) return home + path.slice(1);
  return isAbsolute(path) ? path : `${folder}/${path}`;
}

function withAbsolutePaths(setting: Setting, detector: Configurable, { path, scope }: ConfigSource): Setting {
  const { pathOptions = [], pathsFromPrimaryCheckout } = detector;
  const folder = pathsFromPrimaryCheckout && scope === "project" ? inPrimaryCheckout(dirname(path)) : dirname(path);
  const convert = (value: unknown): unknown => (typeof value === "string" ? absolute(value, folder) : value);
  const changed: Record<string, unknown> = { ...setting };
  for (const name of pathOptions) {
    const value = setting[name];
    if (value !== undefined) changed[name] = Array.isArray(value) ? value.map(convert) : convert(value);
  }
  return changed;
}

async function placed(mistakes: readonly Mistake[], file: string, content: SettingsFile): Promise<Problem[]> {
  if (mistakes.length === 0) return [];
  const lineOf = await lineFinder(content).catch(() => undefined);
  return mistakes.map(({ path, message }) => ({ file, line: lineOf?.(path), message, unreadable: false }));
}

/** A hook with detectors of its own loads no plugin, so it cannot tell a plugin's id from a mistake. */
function isUnknownId({ path }: Mistake, detectors: readonly Configurable[]): boolean {
  return path[0] === "detectors" && !detectors.some(({ id }) => id === path[1]);
}

/** A later file wins, option by option. Wrappers and mutations add up. */
async function mergeConfig(
  files: readonly ConfigFile[],
  detectors: readonly Configurable[],
  acceptsAnyId: boolean,
): Promise<Omit<LoadedConfig, "detectors">> {
  const settings: Record<string, Setting> = {};
  const setBy = new Map<string, string>();
  const problems: Problem[] = [];
  let wrappers: readonly Wrapper[] = [];
  let mutations: readonly Mutation[] = [];
  let ledger = !SWITCHED_OFF.includes(process.env.FORESHELL_LEDGER?.toLowerCase() ?? "");
  let repair = true;
  for (const file of files) {
    if ("problem" in file) {
      problems.push(file.problem);
      continue;
    }
    if (file.content.value === undefined) continue;
    const layer = validate(file.content.value, detectors);
    for (const [detector, setting] of layer.detectors) {
      if (Object.keys(setting).length === 0) continue;
      const earlier = settings[detector.id];
      if (setting.severity || !earlier?.severity) setBy.set(detector.id, file.path);
      settings[detector.id] = { ...earlier, ...withAbsolutePaths(setting, detector, file) };
    }
    // The ledger holds the user's commands, so a cloned project cannot switch it back on.
    if (layer.ledger === false) ledger = false;
    if (layer.repair === false) repair = false;
    wrappers = wrappers.concat(layer.wrappers);
    mutations = mutations.concat(layer.mutations);
    const mistakes = layer.mistakes.filter((mistake) => !(acceptsAnyId && isUnknownId(mistake, detectors)));
    problems.push(...(await placed(mistakes, file.path, file.content)));
  }
  const sources = files.map(({ path, scope }) => ({ path, scope }));
  return { config: { detectors: settings, wrappers, mutations }, sources, setBy, problems, ledger, repair };
}

function pluginsOf(file: ConfigFile): string[] {
  const value = "content" in file ? file.content.value : undefined;
  const names: unknown[] = isObject(value) && Array.isArray(value.plugins) ? value.plugins : [];
  return names.filter((name): name is string => typeof name === "string" && name.trim() !== "");
}

function hasPlugins(file: ConfigFile): boolean {
  return pluginsOf(file).length > 0;
}

/** Whether the user's config, or the one that is given, has the hook load other people's code. */
export async function namesPlugins(file: string | undefined): Promise<boolean> {
  const files = await Promise.all(discoverConfig({ cwd: undefined, file }).map(readConfigFile));
  return files.some(hasPlugins);
}

async function configWithPlugins(files: readonly ConfigFile[]): Promise<LoadedConfig> {
  const problems: Problem[] = [];
  let detectors = builtinDetectors;
  for (const file of files) {
    const names = pluginsOf(file);
    if (names.length === 0) continue;
    if (file.scope === "project") {
      // Cloning a repository must not run its code.
      problems.push({ file: file.path, line: undefined, message: UNTRUSTED, unreadable: false });
    } else {
      detectors = await withPlugins(detectors, names, file.path, problems);
    }
  }
  const merged = await mergeConfig(files, detectors, false);
  return { ...merged, detectors, problems: [...problems, ...merged.problems] };
}

async function configForOwnDetectors(files: readonly ConfigFile[], own: readonly Detector[]): Promise<LoadedConfig> {
  const detectors = own.map(guarded);
  // Only a file can name them, and they take time to load.
  const builtIn = files.length > 0 ? builtinDetectors : [];
  const others = builtIn.filter(({ id }) => !own.some((detector) => detector.id === id));
  return { ...(await mergeConfig(files, [...detectors, ...others], files.some(hasPlugins))), detectors };
}

/**
 * What is wrong with a file is listed in `problems`, and never thrown. A hook with detectors of its own runs just
 * those: the plugins, and the settings of other detectors in the same files, are for `foreshell hook`.
 */
export async function loadConfig(place: ConfigPlace, own?: readonly Detector[]): Promise<LoadedConfig> {
  const files = await Promise.all(discoverConfig(place).map(readConfigFile));
  return own ? configForOwnDetectors(files, own) : configWithPlugins(files);
}
