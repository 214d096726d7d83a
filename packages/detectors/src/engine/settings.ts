import { isSeverity } from "./mistakes.js";
import type { CheckOptions, Config, Detector, Severity } from "../types.js";

export interface Setting {
  readonly severity: Severity;
  readonly options: object;
  /** False drops the detector's warnings, and keeps its refusals. */
  readonly warnings: boolean;
  /** Whether a comment in the command can set its findings aside. */
  readonly waivable: boolean;
  /** The detector is fail-closed only with an option that the config does not set. */
  readonly failsOpen?: boolean;
}

/** `/srv`, `C:\work` */
const ABSOLUTE_PATH = /^(?:[A-Za-z]:)?[/\\]/;

/** A detector whose own severity does not exist is reported, and does not run unless it is fail-closed. */
function defaultSeverityOf({ severity, failClosed }: Detector): Severity {
  if (isSeverity(severity)) return severity;
  return failClosed ? "deny" : "off";
}

/** The keys that the engine reads in every detector's setting, unless the detector has an option of that name. */
const SWITCHES = ["warnings", "waivable"];

function asGiven(detector: Detector, config: Config | undefined, failsOpen: boolean): Setting {
  const given = config?.detectors?.[detector.id];
  const defaults = detector.defaults ?? {};
  // This goes by what the detector declares, so no option opens a fail-closed detector to waivers.
  const mayBeWaived = !detector.failClosed;
  if (typeof given !== "object" || given === null) {
    const severity = isSeverity(given) ? given : defaultSeverityOf(detector);
    return { severity, options: defaults, warnings: true, waivable: mayBeWaived, failsOpen };
  }
  const { severity, ...options }: Record<string, unknown> = given;
  const switches = SWITCHES.filter((name) => !(name in defaults));
  const isOn = (name: string): boolean => !switches.includes(name) || given[name] !== false;
  for (const name of switches) delete options[name];
  const implied = detector.severity === "off" && Object.keys(options).length > 0 ? "deny" : defaultSeverityOf(detector);
  return {
    severity: isSeverity(severity) ? severity : implied,
    options: { ...defaults, ...options },
    warnings: isOn("warnings"),
    waivable: mayBeWaived && isOn("waivable"),
    failsOpen,
  };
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
  const setting = asGiven(detector, config, failsOpen(detector, config));
  if (setting.severity === "off" || !detector.requiredOptions) return setting;
  return missingOptionsOf(detector, setting.options).length > 0 ? { ...setting, severity: "off" } : setting;
}

/** A path, or each of a list, started at `folder`, and `~` at `home`. A `..` stays, as it may follow a symbolic link. */
function absolute(path: unknown, folder: string | undefined, home: string | undefined): unknown {
  if (Array.isArray(path)) return path.map((each) => absolute(each, folder, home));
  if (typeof path !== "string" || ABSOLUTE_PATH.test(path)) return path;
  if (path === "~" || path.startsWith("~/")) return home ? home + path.slice(1) : path;
  return folder === undefined ? path : `${folder}/${path}`;
}

/** `settingOf`, with the relative paths among the defaults started at the project's root. An empty default is no path. */
export function settingIn(detector: Detector, config: Config, { cwd, projectRoot = cwd, env }: CheckOptions): Setting {
  const setting = settingOf(detector, config);
  if (!detector.pathOptions || setting.severity === "off") return setting;
  const options: Record<string, unknown> = { ...setting.options };
  for (const name of detector.pathOptions) {
    if (options[name]) options[name] = absolute(options[name], projectRoot, env?.HOME);
  }
  return { ...setting, options };
}

/** The config with its relative paths started at `cwd`, and `~` at `home`. */
export function withAbsolutePaths(
  config: Config,
  detectors: readonly Detector[],
  cwd: string | undefined,
  home: string | undefined,
): Config {
  if (!config.detectors) return config;
  const settings = { ...config.detectors };
  for (const detector of detectors) {
    for (const name of detector.pathOptions ?? []) {
      const given = settings[detector.id];
      if (typeof given !== "object" || given?.[name] === undefined) continue;
      settings[detector.id] = { ...given, [name]: absolute(given[name], cwd, home) };
    }
  }
  return { ...config, detectors: settings };
}
