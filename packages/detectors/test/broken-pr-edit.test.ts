import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { verdicts } from "./verdicts.js";

const options = { config: { detectors: { "broken-pr-edit": "deny" } } };

verdicts("broken-pr-edit", options, {
  deny: ["gh pr edit", "gh pr -R o/r edit 1 -t x", "sudo gh pr edit 1"],
  allow: ["gh pr edit --help", "gh pr view edit"],
});

test.each([
  ["1 -t 'a b' -B main", ["gh api -X PATCH 'repos/{owner}/{repo}/pulls/1' -f 'title=a b' -f 'base=main'"]],
  ["1 -R o/r -F b.md", ["gh api -X PATCH repos/o/r/pulls/1 -F 'body=@b.md'"]],
  [
    "https://git.example/o/r/pull/2 --add-label a,b",
    ["gh api --hostname git.example -X POST repos/o/r/issues/2/labels -f 'labels[]=a' -f 'labels[]=b'"],
  ],
  [
    "1 -R o/r --remove-label 'a b' --add-reviewer o/t",
    [
      "gh api -X POST repos/o/r/pulls/1/requested_reviewers -f 'team_reviewers[]=t' && gh api -X DELETE repos/o/r/issues/1/labels/a%20b",
    ],
  ],
  [
    "topic -R o/r -B main",
    ["gh api -X PATCH repos/o/r/pulls/NUMBER -f 'base=main'", "gh pr view topic -R o/r --json number --jq .number"],
  ],
])("the replacement for gh pr edit %s", async (words, commands) => {
  const [{ fix }] = (await check(`gh pr edit ${words}`, options)).findings;
  expect(
    fix
      .split("\n")
      .filter((line) => line.startsWith("  "))
      .map((line) => line.trim()),
  ).toEqual(commands);
});
