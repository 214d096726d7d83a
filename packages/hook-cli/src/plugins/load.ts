// Loads other people's detectors. The caller decides which config may name them.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Detector } from "@foreshell/detectors";
import { mistakeInDetector } from "@foreshell/detectors/internal";
import { homeDirectory } from "../system/environment.js";
import { isObject, parseObject } from "../system/json.js";
import { PATIENCE_MILLISECONDS, watched } from "./watchdog.js";

function importTarget(exported: unknown): string | undefined {
  if (typeof exported === "string") return exported;
  return isObject(exported)
    ? importTarget(exported["."] ?? exported.node ?? exported.import ?? exported.default)
    : undefined;
}

function findPackage(name: string, from: string): string | undefined {
  const require = createRequire(from);
  try {
    return require.resolve(name);
  } catch {
    // `require` cannot see a package that only has an "import" condition.
    const manifest = require.resolve
      .paths(name)
      ?.map((folder) => join(folder, name, "package.json"))
      .find(existsSync);
    const target = manifest && importTarget(parseObject(readFileSync(manifest, "utf8")).exports);
    return manifest && target ? join(dirname(manifest), target) : undefined;
  }
}

/** A package is looked for from the config's folder and then beside Foreshell, never in the working directory. */
function locate(name: string, config: string): string {
  const home = homeDirectory();
  if (home && name.startsWith("~/")) return join(home, name.slice(2));
  const path = resolve(dirname(config), name);
  if (/^\.{0,2}\//.test(name) || (/\.[cm]?js$/.test(name) && existsSync(path)))
    return existsSync(path) ? (findPackage(path, config) ?? path) : path;
  const program = process.argv[1];
  const found =
    findPackage(name, config) ??
    (program && existsSync(program) ? findPackage(name, realpathSync(program)) : undefined);
  if (found === undefined) throw new Error(`no such package is installed in ${dirname(config)} or beside Foreshell`);
  return found;
}

function isDetector(value: unknown): value is Detector {
  if (!isObject(value) || typeof value.id !== "string") return false;
  return typeof value.check === "function" || typeof value.checkCommand === "function";
}

/** The detectors of a module: its default export, one or a list, or else its export `detectors`. */
export async function loadPlugin(name: string, config: string): Promise<Detector[]> {
  let exported: unknown = await watched(import(pathToFileURL(locate(name, config)).href), PATIENCE_MILLISECONDS);
  // A compiled CommonJS module has its own default inside the default.
  for (let depth = 0; depth < 3 && isObject(exported) && !isDetector(exported); depth++)
    exported = exported.default ?? exported.detectors;
  const detectors: unknown[] = Array.isArray(exported) ? exported : [exported];
  if (!detectors.every(isDetector)) throw new Error("its default export is not a detector or a list of detectors");
  for (const detector of detectors) {
    const mistake = mistakeInDetector(detector);
    if (mistake) throw new Error(`${detector.id}: ${mistake}`);
  }
  return detectors;
}
