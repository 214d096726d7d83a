// Commands that test, build or lint: those whose exit status is their verdict.
import { parseOptions, type Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { toolsOf, type Tool } from "./runners.js";

/** Tools that give a verdict whatever their arguments. */
const TOOLS =
  "pytest py.test unittest tox nox mypy pyright pylint flake8 jest vitest mocha ava tsc tsgo vue-tsc svelte-check " +
  "eslint oxlint stylelint markdownlint tsup webpack rollup esbuild rspec rubocop phpunit pest phpstan psalm ctest " +
  "ninja gcc g++ cc c++ clang clang++ rustc javac xcodebuild swiftlint ktlint golangci-lint staticcheck gotestsum " +
  "shellcheck bats hadolint yamllint actionlint tflint";

/** Tools that give one with any of these subcommands or options. */
const SUBCOMMANDS: Readonly<Record<string, string>> = {
  npm: "test t",
  go: "test build vet",
  cargo: "test t build b check c clippy nextest --check",
  deno: "test check lint",
  dotnet: "test build",
  swift: "test build",
  zig: "test build",
  mix: "test compile credo",
  dart: "test analyze",
  flutter: "test build analyze",
  stack: "test build",
  cabal: "test build",
  bazel: "test build",
  meson: "test compile",
  docker: "build",
  podman: "build",
  uv: "build",
  poetry: "build",
  terraform: "validate",
  helm: "lint",
  next: "build lint",
  vite: "build",
  astro: "build check",
  ng: "test build lint",
  biome: "check lint ci",
  playwright: "test",
  cypress: "run",
  rails: "test",
  "manage.py": "test check",
  "pre-commit": "run",
  ruff: "check --check",
  black: "--check",
  prettier: "--check -c",
  cmake: "--build",
  node: "--test --check",
};

/** Tools whose targets the project names. Without a target, make builds. */
const TASK_RUNNERS = "make gmake just task rake gradle gradlew mvn mvnw sbt turbo nx mise";
/** A target or script named for a verdict: `test:unit`, `type-check`, `run_tests.sh`, `assembleDebug`. */
const VERDICT =
  /(^|[-_:.])(tests?|spec|e2e|build|compile|assemble|lint|vet|check|typecheck|verify|validate|ci)($|[-_:.A-Z])/;
const VALUES = ["-C", "-f", "--directory", "--manifest-path", "--prefix", "-w", "--workspace", "--context"];
const SPEC = { values: VALUES };

function listed(list: string | undefined, name: string | undefined): boolean {
  return name !== undefined && list !== undefined && ` ${list} `.includes(` ${name} `);
}

function verifies({ program, words }: Tool, script: boolean): boolean {
  if (listed(TOOLS, program)) return !listed("version help", textOf(words[0]));
  const options = parseOptions(words, SPEC);
  // `cargo +nightly test`, `make CC=clang`, `make -j 4`
  const operands = options.operands.map(textOf).filter((text) => !/^\+|^\w+=|^\d+$/.test(text ?? ""));
  if (Object.hasOwn(SUBCOMMANDS, program)) {
    const first = operands[0] === "compose" || operands[0] === "buildx" ? operands[1] : operands[0];
    return [first, ...options.options.map(({ name }) => name)].some((word) => listed(SUBCOMMANDS[program], word));
  }
  if (!listed(TASK_RUNNERS, program)) return (script || program.endsWith(".sh")) && VERDICT.test(program);
  if (program.endsWith("make") && (operands.length === 0 || operands.includes("all"))) return !options.has("-n");
  const packages = program.startsWith("mvn") && operands.some((text) => text === "package" || text === "install");
  return packages || operands.some((text) => VERDICT.test(text ?? ""));
}

export function isVerifier({ program, argv }: Invocation): boolean {
  if (program === undefined || argv.some((word) => listed("--help --version", textOf(word)))) return false;
  return toolsOf(program, argv).some((tool, depth) => verifies(tool, depth > 0));
}
