// Programs that find a tool of the project and run it: `npx vitest`, `uv run pytest`, `python -m mypy`.
import { parseOptions, type OptionSpec, type Value } from "@foreshell/analysis";
import { known, textOf } from "@foreshell/analysis/internal";

/** The subcommands that run a tool ("" when none is needed), and the options that take a value. */
const RUNNERS: Readonly<Record<string, readonly [subcommands: string, values?: string]>> = {
  npx: ["", "-p --package --prefix -w --workspace"],
  pnpx: [""],
  bunx: ["", "-p --package"],
  corepack: [""],
  npm: ["exec x run run-script", "-w --workspace -C --prefix --package --loglevel"],
  pnpm: ["exec dlx run ", "-F --filter -C --dir --package --reporter"],
  yarn: ["exec dlx run workspace ", "--cwd -p --package"],
  bun: ["x run ", "--cwd -F --filter"],
  deno: ["task"],
  uv: ["run", "--with -p --python --project --directory --package --extra --group --env-file"],
  uvx: ["", "--from --with -p --python"],
  poetry: ["run", "-C --directory"],
  pipenv: ["run"],
  pipx: ["run", "--spec"],
  pdm: ["run"],
  hatch: ["run"],
  pixi: ["run", "-e --environment"],
  conda: ["run", "-n --name -p --prefix"],
  bundle: ["exec"],
  composer: ["exec run run-script"],
  mise: ["run exec x", "-C --cd"],
};
const MOST_RUNNERS = 4;
const specs = new Map<string, OptionSpec>();

/** A command's program and arguments. */
export interface Tool {
  readonly program: string;
  readonly words: readonly Value[];
}

function toolOf(words: readonly Value[]): Tool | undefined {
  // `./node_modules/.bin/tsc`, `vitest@latest`.
  const program = textOf(words[0])?.split("/").at(-1)?.split("@", 1)[0];
  return program ? { program, words: words.slice(1) } : undefined;
}

function pythonModule(words: readonly Value[]): Tool | undefined {
  for (let at = 0; at < words.length; at++) {
    const text = textOf(words[at]) ?? "";
    if (text === "-W" || text === "-X") at++;
    else if (text === "-c") break;
    else if (text === "-m") return toolOf(words.slice(at + 1));
    else if (text.startsWith("-m")) return toolOf([known(text.slice(2)), ...words.slice(at + 1)]);
    else if (!text.startsWith("-")) return toolOf(words.slice(at));
  }
  return undefined;
}

function runBy({ program, words }: Tool): Tool | undefined {
  if (/^python[\d.]*$/.test(program)) return pythonModule(words);
  const row = Object.hasOwn(RUNNERS, program) ? RUNNERS[program] : undefined;
  if (!row) return undefined;
  const spec = specs.get(program) ?? { values: row[1]?.split(" "), stopAtOperand: true };
  specs.set(program, spec);
  const subcommands = row[0].split(" ");
  const { operands } = parseOptions(words, spec);
  const first = textOf(operands[0]);
  if (!first || !subcommands.includes(first)) return subcommands.includes("") ? toolOf(operands) : undefined;
  const rest = operands.slice(first === "workspace" ? 2 : 1);
  // `mise exec node@20 -- npm test`
  const dashes = program === "mise" && first !== "run" ? rest.findIndex((word) => textOf(word) === "--") : -1;
  return toolOf(parseOptions(rest.slice(dashes + 1), spec).operands);
}

/** The command itself, then what each runner in it runs. A script of a package counts as a tool: `npm run lint`. */
export function toolsOf(program: string, argv: readonly Value[]): Tool[] {
  const tools: Tool[] = [];
  let tool: Tool | undefined = { program, words: argv.slice(1) };
  for (; tool && tools.length <= MOST_RUNNERS; tool = runBy(tool)) tools.push(tool);
  return tools;
}
