// node fuzz/mutate.js [--runs N] [--seed N] [--shell bash|zsh] [--bash N] [--slow N] [--repeated N] [CORPUS…]
// Puts N mutated commands through the lexer, the analysis and every detector, and N mutated payloads through the
// payload reader. --bash compares that many commands with `bash -n`. A corpus is JSON lines, each with a `command`.
// --slow tries that many in a search for short commands that take long, and --repeated that many dense ones of 10 kB.
// No input is ever executed.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";

function readArguments() {
  const option = (value) => ({ type: "string", default: value });
  const options = {
    runs: option("100000"),
    seed: option("1"),
    bash: option("0"),
    slow: option("0"),
    repeated: option("0"),
    shell: option("bash"),
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { shell, ...counts } = values;
  if (shell !== "bash" && shell !== "zsh") throw new Error("--shell needs bash or zsh");
  const numbers = Object.entries(counts).map(([name, value]) => {
    if (!/^\d+$/.test(value)) throw new Error(`--${name} needs a whole number`);
    return [name, Number(value)];
  });
  return { ...Object.fromEntries(numbers), shell, corpora: positionals };
}

/** Bundles the sources, since the payload reader is not exported and a rebuild must not disturb a long run. */
async function loadCampaign() {
  const folder = mkdtempSync(join(tmpdir(), "foreshell-fuzz-"));
  const outfile = join(folder, "campaign.mjs");
  try {
    buildSync({
      entryPoints: [fileURLToPath(new URL("campaign.js", import.meta.url))],
      tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)),
      define: { "import.meta.url": JSON.stringify(import.meta.url) },
      bundle: true,
      platform: "node",
      format: "esm",
      outfile,
    });
    return await import(pathToFileURL(outfile));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const settings = readArguments();
const { campaign } = await loadCampaign();
process.exitCode = (await campaign(settings)) > 0 ? 1 : 0;
