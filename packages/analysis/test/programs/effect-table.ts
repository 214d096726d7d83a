import { showValue } from "@foreshell/analysis";
import { run } from "../support.js";

/** The effects of a command that starts in /p: "read a, write inside d, remove all of s". */
export function effectsShown(source: string, platform = "linux"): string {
  const shown = run(source, { platform }).effects.map(({ op, path, inside, recursive }) => {
    const place =
      path &&
      showValue(path)
        .replace(/^\/p\//, "")
        .replace(/^\/p$/, ".");
    return [op, inside ? "inside" : recursive && "all of", place].filter(Boolean).join(" ");
  });
  return shown.join(", ");
}

/** The programs that the first column of a table runs. */
export function programsIn(cases: string[][]): string[] {
  return cases.flatMap(([source]) => run(source).invocations.map(({ program }) => program));
}
