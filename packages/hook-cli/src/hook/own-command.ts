import { join } from "node:path";
import { ENTRY, onPath, packageRoot } from "../install/places.js";

/** How the agent's shell can start Foreshell. A project's own copy is not on PATH. */
export function ownCommand(): string[] {
  if (onPath("foreshell")) return ["foreshell"];
  try {
    return [onPath("node") ? "node" : process.execPath, join(packageRoot(), ENTRY)];
  } catch {
    // This is someone's own hook, which has the package as a dependency.
    return ["npx", "--no-install", "foreshell"];
  }
}
