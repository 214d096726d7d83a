import { readFileSync } from "node:fs";
import { decodeSettings } from "@foreshell/hook-cli/internal";

/** In whichever encoding it was saved. The file may be a pipe: `--cases <(…)`. */
export function readText(file: string): string {
  return decodeSettings(readFileSync(file)).text;
}
