import type { Config, Detector, Severity } from "../types.js";

export interface Setting {
  readonly severity: Severity;
  readonly options: object;
  /** The detector is fail-closed only with an option that the config does not set. */
  readonly failsOpen?: boolean;
}

/** `/srv`, `C:\work` */
const ABSOLUTE_PATH = /^(?:[A-Za-z]:)?[/\\]/;

function isSeverity(value: unknown): value is Severity {
  return value === "deny" || value === "warn" || value === "off";
}

function asGiven(detector: Detector, config: Config | undefined): Setting {
  const given = config?.detectors?.[detector.id];
  const defaults = detector.defaults ?? {};
  if (typeof given !== "object" || given === null) {
    return { severity: isSeverity(given) ? given : detector.severity, options: defaults };
  }
  const { severity, ...options } = given;
  const implied = detector.severity === "off" && Object.keys(options).length > 0 ? "deny" : detector.severity;
  return { severity: isSeverity(severity) ? severity : implied, options: { ...defaults, ...options } };
}

function failsOpen({ id, failClosedWith }: Detector, config: Config | undefined): boolean {
  if (!failClosedWith) return false;
  const given = config?.detectors?.[id];
  return typeof given !== "object" || failClosedWith.every((name) => given?.[name] === undefined);
}

/** The required options that are absent or empty. A detector is off until they are set. */
export function missingOptionsOf({ requiredOptions = [] }: Detector, options: object): string[] {
  return requiredOptions.filter((name) => [Reflect.get(options, name) ?? []].flat().length === 0);
}

/** The severity and options in force. A setting of the wrong shape leaves the detector as it is by default. */
export function settingOf(detector: Detector, config: Config | undefined): Setting {
  const setting = { ...asGiven(detector, config), failsOpen: failsOpen(detector, config) };
  return missingOptionsOf(detector, setting.options).length > 0 ? { ...setting, severity: "off" } : setting;
}

/** The config with its relative paths started at `cwd`, and `~` at `home`. */
export function withAbsolutePaths(
  config: Config,
  detectors: readonly Detector[],
  cwd: string | undefined,
  home: string | undefined,
): Config {
  if (!config.detectors) return config;
  const absolute = (path: unknown): unknown => {
    if (typeof path !== "string" || ABSOLUTE_PATH.test(path)) return path;
    if (path === "~" || path.startsWith("~/")) return home ? home + path.slice(1) : path;
    return cwd === undefined ? path : `${cwd}/${path}`;
  };
  const settings = { ...config.detectors };
  for (const detector of detectors) {
    for (const name of detector.pathOptions ?? []) {
      const given = settings[detector.id];
      if (typeof given !== "object" || given?.[name] === undefined) continue;
      const value = given[name];
      settings[detector.id] = { ...given, [name]: Array.isArray(value) ? value.map(absolute) : absolute(value) };
    }
  }
  return { ...config, detectors: settings };
}
