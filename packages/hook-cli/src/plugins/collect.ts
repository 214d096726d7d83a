import type { Detector } from "@foreshell/detectors";
import type { Problem } from "../config/load.js";
import { causeOf } from "../system/errors.js";
import { guarded } from "./guard.js";

/** `detectors` and those of the plugins that one config names. A plugin that fails is left out, with a problem. */
export async function withPlugins(
  detectors: readonly Detector[],
  names: readonly string[],
  file: string,
  problems: Problem[],
): Promise<Detector[]> {
  const all = [...detectors];
  const complain = (message: string): number => problems.push({ file, line: undefined, message, unreadable: false });
  const { loadPlugin } = await import("../plugins/load.js");
  const results = await Promise.allSettled(names.map((name) => loadPlugin(name, file)));
  results.forEach((result, index) => {
    const name = JSON.stringify(names[index]);
    if (result.status === "rejected")
      complain(`the plugin ${name} failed to load (${causeOf(result.reason)}); allowing what it would check`);
    for (const detector of result.status === "fulfilled" ? result.value : []) {
      if (all.some(({ id }) => id === detector.id))
        complain(`the plugin ${name} repeats the detector id "${detector.id}", which is left out`);
      else all.push(guarded(detector));
    }
  });
  return all;
}
