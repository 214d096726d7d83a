// `foreshell/hook` as an ES module. It requires the CommonJS entry: to import that, Node would first have to parse it.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

export function writeModuleEntry(dist: string): void {
  const entry = resolve(dist, "own-hook.cjs");
  const names = Object.keys(createRequire(entry)(entry) as object);
  const lines = [
    'import { createRequire } from "node:module";',
    `export const { ${names.join(", ")} } = createRequire(import.meta.url)("./own-hook.cjs");`,
  ];
  writeFileSync(join(dist, "own-hook.js"), `${lines.join("\n")}\n`);
}
