// fast-check is an optional peer, so it is loaded when an arbitrary is first built and not when this module is.
import { createRequire } from "node:module";
import type * as FastCheck from "fast-check";

let loaded: object | undefined;

function load(): object {
  // The CommonJS build has no `import.meta.url`.
  const require = createRequire(import.meta.url ?? __filename);
  try {
    require.resolve("fast-check");
  } catch (cause) {
    const remedy = 'Install it with "npm install --save-dev fast-check". testDetector works without it.';
    throw new Error(`The shell arbitraries of foreshell/testing need fast-check. ${remedy}`, { cause });
  }
  return require("fast-check") as object;
}

export const fc = new Proxy({} as typeof FastCheck, { get: (_, name) => Reflect.get((loaded ??= load()), name) });
