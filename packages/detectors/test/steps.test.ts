import { analyze, showValue } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { isVerifier, mutationOf } from "../src/shared/steps.js";

const mutations = ["deploy", "manage.py migrate", "gh workflow run", "git stash drop", "wrangler publish"];

function those(source: string, holds): string[] {
  const { invocations } = analyze(source, { cwd: "/p" });
  return invocations.filter(holds).map(({ argv }) => argv.map(showValue).join(" "));
}

test.each([
  ["uv run pytest -q", ["pytest -q"]],
  ["uv run scripts/check.py", ["python scripts/check.py"]],
  ["npx vitest@latest run", ["vitest run"]],
  ["npm run test", ["npm run test"]],
  ["pixi run test", ["test"]],
  ["pdm run lint", ["lint"]],
  ["./run-tests.sh", ["./run-tests.sh"]],
  ["./run-tests.sh --help", []],
  ["sudo lint", []],
])("the verifiers in %s are %j", (source, expected) => {
  expect(those(source, isVerifier)).toEqual(expected);
});

test.each([
  ["uv run git push", ["git push"]],
  ["npx wrangler@3 publish", ["wrangler publish"]],
  ["npm run deploy", ["npm run deploy"]],
  ["poetry run python manage.py migrate", ["python manage.py migrate"]],
  ["gh -R o/r workflow run ci", ["gh -R o/r workflow run ci"]],
  ["git -C d stash drop", ["git -C d stash drop"]],
  ["npm run deploy -- --help", []],
  ["npm install deploy", []],
])("the mutations in %s are %j", (source, expected) => {
  expect(those(source, (call) => mutationOf(call, { mutations }))).toEqual(expected);
});
