import { expect, test } from "vitest";
import { readingOf } from "../../src/invocation.js";
import { CONTAINERS } from "../../src/programs/containers/index.js";
import { TOOLCHAINS } from "../../src/programs/toolchains/index.js";
import { run } from "../support.js";
import { effectsShown, programsIn } from "./effect-table.js";

const lines = (list: string) => list.trim().split(/\s*[,\n]\s*/);
/** "go test|vet" is two commands. */
const choices = (line: string) => {
  const [, start, last] = /^(.*?)(\S+)$/.exec(line);
  return last.split("|").map((word) => start + word);
};
const each = (step: string | undefined, list: string) =>
  lines(list)
    .flatMap(choices)
    .map((source) => [source, step]);

const TOOLS = [
  ...each(
    "check",
    `jest|vitest|mocha|ava|svelte-check|eslint|oxlint|stylelint|markdownlint|tsup|webpack|rollup|esbuild|tsc|tsgo|vue-tsc
    pytest|py.test|unittest|tox|nox|mypy|pyright|pylint|flake8|golangci-lint|staticcheck|gotestsum|rustc|rspec|rubocop
    phpunit|pest|phpstan|psalm|javac|ktlint|ctest|ninja|cc|c++|gcc|g++|clang|clang++|xcodebuild|swiftlint|make|gmake
    shellcheck|bats|hadolint|yamllint|actionlint|tflint, node --test|--check, tsx check.ts, ts-node build.ts
    npm test|t, npm -w w run test|lint, pnpm -F w test|lint, pnpm run build, yarn test, yarn workspace w jest
    bun test|build|lint, bun run test:unit, deno test|check|lint, deno task ci, vite build, prettier --check|-c
    biome check|lint|ci, next build|lint, astro build|check, ng test|build|lint, playwright test, cypress run
    turbo run test, nx lint, python -m pytest|unittest, python3.12 -W error -um mypy, pypy3 -mpytest
    python manage.py test|check, manage.py test, uv build, poetry build, hatch test|build, ruff check
    ruff format --check, black --check, pre-commit run, go -C d test|build|vet, cargo +nightly test|t|build|b|check|c
    cargo -q clippy|nextest, cargo fmt -- --check, ruby -Ilib a_test.rb, rake spec, rails test, composer run test
    mvn -pl m package|install|verify, ./mvnw test, gradle assembleDebug, ./gradlew check, sbt compile, just test
    task lint, make -j 4 CC=cc all|test, cmake --build, meson test|compile, bazel test|build, swift test|build
    dotnet test|build, zig test|build, mix test|compile|credo, dart test|analyze, flutter test|build|analyze
    stack test|build, cabal test|build, mise run lint, mise test:ci`,
  ),
  ...each(
    "server",
    `vite|nodemon|http-server|http.server|uvicorn, vite dev|serve|preview, npm start, npm run dev|test:watch, pnpm dev
    next dev|start, astro dev|preview, ng serve, playwright show-report, cypress open, tsc -w, jest --watch
    node --watch a.js, bun --hot a.ts, deno serve, python3 -m http.server, python manage.py runserver, flask -A a run
    rails server|s, php -S :8000, cargo watch, dotnet watch, mix phx.server, nuxt dev, wrangler dev|tail, expo start
    storybook dev, live-server, fastapi dev, streamlit run a.py, mkdocs serve, hugo server, jekyll serve`,
  ),
  ...each("mutation", "npm publish, npm -w w publish, npm publish --dry-run=false, npm --dry-run publish --no-dry-run"),
  ...each(
    undefined,
    `pip3|pipenv|pipx|pdm|pixi|conda|mamba|micromamba|goimports|gem|bundle|perl|java|apt|apt-get|brew|foreshell
    node foreshell.cjs, foreshell.cjs check, npm ci|install, npm run fmt, npm test -- --help, npm publish --dry-run
    npm --dry-run publish, npm_config_dry_run=true npm publish, node -e test, python -c test, python a.py -m pytest
    go run|fmt, go test --help, cargo clippy --version, cargo fmt, golangci-lint version, make -n|clean, ruff format
    prettier --write, mise which golangci-lint`,
  ),
];

const CLIENTS = [
  ...each(
    "check",
    "docker build, docker buildx build, docker compose build, helm lint, terraform -chdir=d validate, tofu validate",
  ),
  ...each(
    "mutation",
    `docker -H h push, podman image push, nerdctl push, kubectl -n n apply|create|patch|replace, terraform apply
    kubectl apply --dry-run=none, systemctl --user start|restart|reload|enable|try-restart|reload-or-restart`,
  ),
  ...each("removal", "kubectl delete, systemctl stop|disable, terraform destroy"),
  ...each(
    "server",
    `docker logs -f, docker stats, docker-compose up, podman-compose logs -f, kubectl get -w, kubectl logs -f
    kubectl port-forward|proxy, journalctl -f`,
  ),
  ...each(
    undefined,
    `docker push -h, docker compose up -d, docker stats --no-stream, kubectl apply --dry-run=client|view-last-applied
    systemctl stop --dry-run, terraform plan, terraform apply -help, helm list`,
  ),
];

test.each([...TOOLS, ...CLIENTS])("%s is the step %s", (source, step) => {
  expect(readingOf(run(source).invocations[0]).step).toBe(step);
});

test("every toolchain but gofmt may do anything", () => {
  const sources = TOOLS.map(([source]) => source).filter((source) => !source.endsWith("--help"));
  expect(sources.filter((source) => !effectsShown(source).includes("unknown"))).toEqual([]);
});

const CLUSTER = "network, write inside /h/.kube/cache";
const EFFECTS = [
  ...each(
    "network",
    `docker ps -a, docker images|info|version|pull|tag|port|inspect|stop|kill|rm|rmi, docker network ls, docker image ls
    docker compose ps|down|stop, helm ls|status|history, systemctl status|is-active|show|cat|list-units`,
  ),
  ...each(
    "network, unknown",
    "docker run|cp|build, docker compose up|run, helm install, systemctl start, terraform init",
  ),
  ...each(CLUSTER, "kubectl -n n get|describe|logs|top|wait|rollout|version"),
  ["kubectl apply -f d", `${CLUSTER}, read all of d`],
  ["kubectl cp a p:b", `${CLUSTER}, unknown`],
  ["docker compose -f c.yml ps", "read c.yml, network"],
  ["docker save -o f i", "unknown"],
  ["journalctl -u u -n 5 --no-pager", ""],
  ["journalctl --vacuum-size=1M", "unknown"],
  ["gofmt -l d", "read all of d"],
  ["gofmt -w d", "read all of d, write all of d"],
];

test.each(EFFECTS)("%s has the effects %s", (source, expected) => {
  expect(effectsShown(source)).toBe(expected);
});

test("every program has a case", () => {
  const seen = programsIn([...TOOLS, ...CLIENTS, ...EFFECTS]).flatMap((name) => [name, name.replace(/3$/, "")]);
  expect(Object.keys({ ...TOOLCHAINS, ...CONTAINERS }).filter((name) => !seen.includes(name))).toEqual([]);
});
