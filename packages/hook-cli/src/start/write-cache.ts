// Makes the code cache that code-cache.ts reads.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { pack } from "./archive.js";

function compiled(sources: readonly string[]): Buffer[] {
  setFlagsFromString("--no-lazy");
  // V8 would give back what it has already compiled under the same name.
  const scripts = sources.map((source) => new Script(source, { filename: "hook.code" }));
  // A cache is accepted only under the flags that it was made with.
  setFlagsFromString("--lazy");
  return scripts.map((script) => script.createCachedData()).map((data) => Buffer.concat([data, data]));
}

/** Nothing is compiled unless there is somewhere to write. Without a cache the hook is merely slower. */
export function writeCache(path: string, label: string, sources: () => readonly string[]): void {
  const temporary = `${path}.${process.pid}`;
  try {
    mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, "", { mode: 0o600, flag: "wx" });
    try {
      writeFileSync(temporary, pack(label, compiled(sources())));
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // A home that is read-only or full.
  }
}
