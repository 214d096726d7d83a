// For the binary and `@foreshell/testing`. It is no part of the public interface, and may change in any release.
// The command line stays out: a bundler wraps every module that it loads on use, which would slow the hook's start.
export { readArguments, type Arguments } from "./cli/arguments.js";
export { explain } from "./hook/explain.js";
export { serve } from "./hook/serve.js";
export { visibleJson, visibleLines } from "./output/visible.js";
export { loadPlugin } from "./plugins/load.js";
export { guarded } from "./plugins/guard.js";
export { launchExplain, launchHook, loadHook, type LoadedHook } from "./start/launch.js";
export { writeCache } from "./start/write-cache.js";
export { causeOf, UsageError } from "./system/errors.js";
export { print, printError } from "./system/io.js";
export { isObject, parseObject, type JsonObject } from "./system/json.js";
export { decodeSettings, parseSettings, SettingsSyntaxError } from "./system/settings-file.js";
