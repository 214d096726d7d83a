import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines } from "./verdicts.js";

async function findingsOf(command: string) {
  const { findings, crashes } = await check(command, { cwd: "/project", background: true });
  expect(crashes).toEqual([]);
  return findings.filter(({ detector }) => detector === "wrong-usage");
}

const KINDS = {
  "default-limit": String.raw`
    gh issue list --json number --jq length
    gh pr ls --state merged --json number | jq '. | length'
    gh run list --status failure | wc -l
    gh search issues -- -label:bug | wc -l
    gh repo list acme | cut -f1 | sort | grep -c widget
    gh pr list --json isDraft -q '[.[] | select(.isDraft)] | length'
    gh issue list --json title --jq 'map(select(.title | test("a|b"))) | length > 0'
    gh label list --json name --jq 'any(.name == "bug")'
    gh label list | grep -q bug || echo missing
    id=$(gh issue list --json title,id --jq '.[] | select(.title == "x") | .id'); [ -z "$id" ] && echo none
    n=$(gh issue list --json id --jq length); [ "$n" -gt 50 ] && echo many
    gh issue list | wc -l; gh pr list | wc -l
    bash -c 'gh issue list | wc -l'`,
  "first-page": String.raw`
    gh api repos/o/r/pulls/3/comments --jq length
    gh api "repos/$REPO/issues/$N/comments" | jq length
    gh api "/repos/$OWNER/$NAME/tags" --jq '.[].name' | grep -qx v1 || echo missing
    gh api 'repos/{owner}/{repo}/issues?per_page=100' --jq '.[].id' | wc -l
    gh api repos/o/r/actions/runs --jq '.workflow_runs | length'
    gh api -X GET search/issues -f q=crash --jq '[.items[] | .id] | length'`,
  "count-by-page": String.raw`
    gh api --paginate repos/o/r/issues --jq length
    n=$(gh api repos/o/r/pulls/3/files --paginate --jq 'map(select(.additions > 9)) | length')`,
  "json-field": String.raw`
    gh pr view 3 --json state,merged
    gh pr view 3 --json merged --jq .merged
    gh pr view --json=reviewThreads
    gh pr checks --json name,conclusion
    gh issue list --json created_at,label
    gh run list --json id,jobs
    gh repo view --json stargazersCount`,
  "second-zero": String.raw`
    n=$(grep -c FAIL t.log || echo 0)
    n=$(cat t.log | grep -vc ok 2>/dev/null || echo "0")
    echo "failures: $(grep --count FAIL t.log || printf '0\n')"`,
  "http-error": String.raw`
    curl -sL -o tool https://example.com/tool && chmod +x tool
    curl -O https://example.com/a && curl -O https://example.com/b && diff a b
    if curl -s https://example.com/health >/dev/null; then echo healthy; fi
    body=$(curl -s "$URL") || exit 1
    bash -ec 'curl -s https://example.com/a > a; make'
    curl -X POST https://example.com/deploy && git push`,
};

const QUIET = String.raw`
  gh issue list
  gh issue list | grep crash
  gh issue list | head -5 | wc -l
  gh issue list --json id | wc -l
  gh issue list -L 200 | wc -l
  gh issue list $FLAGS | wc -l
  gh pr list --head topic --json number --jq length
  gh pr list --search "head:$BRANCH" | wc -l
  gh run list --commit "$SHA" | wc -l
  gh pr list --json number --jq 'length > 0'
  [ "$(gh pr list --json number --jq length)" -eq 0 ] && echo none
  gh pr list --json files --jq '.[] | .files | length'
  gh pr list --json files --jq '.[0].files | length'
  gh pr list --json title --jq 'map(.title | length)'
  gh pr view 3 --json files --jq '.files | length'
  until gh run list | grep -q completed; do sleep 1; done
  gh api repos/o/r/contents/docs --jq length
  gh api repos/o/issues --jq length
  gh api repos/o/r/actions/runs --jq .total_count
  gh api 'repos/o/r/pulls?head=o:topic' --jq length
  gh api 'repos/o/r/commits?per_page=5' --jq length
  gh api 'repos/o/r/pulls/3/reviews?per_page=100' --jq length
  gh api repos/o/r/issues -f title=x --jq length
  gh api --paginate repos/o/r/issues --jq '.[].id' | wc -l
  gh api --paginate repos/o/r/issues --jq length | paste -sd+ - | bc
  gh api --paginate repos/o/r/issues | jq length
  gh pr view --json mergedAt,mergeable,someFieldOfTomorrow
  gh pr view --json "$FIELDS"
  gh run view 1 --json jobs
  grep -c FAIL t.log || echo 0
  n=$(grep -c FAIL t.log || true)
  n=$(grep -c FAIL t.log) || n=0
  n=$(grep -c FAIL t.log) || echo 0
  n=$(rg -c FAIL t.log || echo 0)
  n=$(grep FAIL t.log || echo 0)
  curl -so a https://example.com/a
  curl -so a https://example.com/a || true
  curl -fsSLo tool https://example.com/tool && chmod +x tool
  curl $OPTIONS -o tool https://example.com/tool && chmod +x tool
  curl -s https://example.com/a && echo done
  curl -s localhost:3000/health && curl -s localhost:3000/items -d name=a
  curl -sLo a.tgz https://example.com/a.tgz && tar xf a.tgz
  curl -so a ftp://example.com/a && wc a
  code=$(curl -so /dev/null -w '%{http_code}' https://example.com/a) && echo "$code"
  curl -s localhost:3000 >/dev/null && echo up
  until curl -s localhost:3000/health >/dev/null; do sleep 1; done
  for i in 1 2 3; do curl -so /dev/null localhost:3000/health && break; sleep 1; done`;

describe.for(Object.entries(KINDS))("%s", ([kind, commands]) => {
  test.for(lines(commands))("%s", async (command) => {
    const findings = await findingsOf(command);
    expect(findings).toMatchObject([{ kind, severity: "warn" }]);
    for (const fixed of commandsIn(findings[0].fix)) expect(await findingsOf(fixed), fixed).toEqual([]);
  });
});

test.for(lines(QUIET))("quiet: %s", async (command) => {
  expect(await findingsOf(command)).toEqual([]);
});

test.for([
  ["gh search issues -- -label:bug | wc -l", ["gh search issues --limit 1000 -- -label:bug | wc -l"]],
  ["gh pr view 3 --json mergedAt,merged,draft", ["gh pr view 3 --json mergedAt,isDraft"]],
  ["gh pr view 3 --json merged --jq .merged", []],
  ["gh api repos/o/r/issues --jq length || exit", []],
] as const)("the fix of %s", async ([command, fixed]) => {
  const [{ fix }] = await findingsOf(command);
  expect(commandsIn(fix)).toEqual(fixed);
});
