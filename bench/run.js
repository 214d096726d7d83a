import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { explainTime, hookMemory, hookTime, largeInput, ownHookTime, shortInput } from "./processes.js";
import { limits, peak, scaling } from "./scaling.js";
import { checkThroughput, parseThroughput } from "./throughput.js";

const PARTS = {
  hook: hookTime,
  own: ownHookTime,
  explain: explainTime,
  parse: parseThroughput,
  check: checkThroughput,
  memory: hookMemory,
  short: shortInput,
  large: largeInput,
  scaling,
  peak,
  limits,
};
const USAGE = `Usage: npm run bench -- [CORPUS] [--only ${Object.keys(PARTS).join("|")}]
CORPUS holds one JSON object a line, each with a "command". No command is run.`;

function readRequest() {
  const options = { only: { type: "string", multiple: true } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const parts = values.only ?? Object.keys(PARTS);
  for (const part of parts) if (!Object.hasOwn(PARTS, part)) throw new Error(`There is no part "${part}".`);
  // npm runs a script in the package's root, and says in INIT_CWD where the user was.
  const corpus = positionals[0]
    ? resolve(process.env.INIT_CWD ?? ".", positionals[0])
    : new URL("commands.jsonl", import.meta.url);
  const lines = readFileSync(corpus, "utf8").split("\n");
  const commands = lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line).command);
  if (commands.length === 0 || commands.some((command) => typeof command !== "string"))
    throw new Error("The corpus is empty, or has a line without a command.");
  return { parts, commands };
}

let request;
try {
  request = readRequest();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}

const hardware = `${cpus()[0]?.model}, ${cpus().length} cores, ${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
console.log(`${hardware}; ${process.platform} ${process.arch}; Node ${process.version}`);
console.log(`${request.commands.length} commands. Each ratio is the median over interleaved rounds.`);

const root = mkdtempSync(join(tmpdir(), "foreshell-bench-"));
const places = { home: join(root, "home"), project: join(root, "project") };
try {
  for (const place of Object.values(places)) mkdirSync(place);
  // The hook only looks whether the user's shell is there.
  for (const shell of ["bash", "zsh"]) writeFileSync(join(places.home, shell), "", { mode: 0o755 });
  for (const part of request.parts) {
    console.log();
    await PARTS[part](places, request.commands);
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
