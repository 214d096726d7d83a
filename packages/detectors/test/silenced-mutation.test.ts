import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { lines, verdictOf } from "./verdicts.js";

const judge = (command, options?) => verdictOf("silenced-mutation", command, options);

test.for(
  lines(`git -C a -c k=v push
  git push --dry-run --no-dry-run
  git commit -nm x
  git commit -m --dry-run
  git rebase --continue
  git cherry-pick abc
  git revert HEAD
  git reset --hard
  git branch -qD x
  git branch --delete x
  git tag -d v1
  gh pr -R o/r merge 1
  gh issue close 1
  gh release upload v1 a.zip
  gh api repos/o/r/issues -f title=x
  gh api -X delete repos/o/r/labels/x
  gh api graphql -f query='mutation { a { b } }'
  gh api graphql -f query='fragment F on A { b } mutation M { a }'
  curl -sd a=b u
  curl --json {} u
  curl -F a=@b u
  curl -T f u
  curl -XPUT u
  curl -G -d a u --next -d b v
  curl u/graphql -d '{"query":"mutation { a }"}'
  npm publish --dry-run=false
  npm -w a publish
  docker --context c push i
  kubectl -n prod apply -f a.yml --dry-run=none
  kubectl delete pod x
  sudo systemctl --user restart x
  terraform -chdir=infra apply -auto-approve
  terraform destroy`),
)("%s is a mutation", async (command) => expect(await judge(`${command} &>/dev/null`)).toBe("deny"));

test.for(
  lines(`git push -n
  git push --dry
  git push -h
  git commit --short
  git merge --abort
  git reset HEAD a
  git branch -a
  git tag v1
  gh pr create --dry-run
  gh pr merge --help
  gh issue develop --list 1
  gh api -X GET search/issues -f q=x
  gh api -X "$METHOD" x
  gh api graphql -f query='query { mutation }'
  gh api graphql -f query='query mutation { a }'
  gh api graphql -F query=@q.graphql
  gh api markdown -f text=x
  curl -G -d a=b u
  curl -X HEAD u
  curl -sodata.json u
  curl u/graphql -d '{"query":"{ a }"}'
  npm publish --dry-run
  npm_config_dry_run=true npm publish
  kubectl apply --dry-run=client -f a
  kubectl apply view-last-applied x
  kubectl -n delete get pods
  systemctl status x
  terraform apply -help
  terraform plan -destroy`),
)("%s is none", async (command) => expect(await judge(`${command} &>/dev/null`)).toBe("allow"));

test.for([
  ["exec >/dev/null 2>&1; git push; echo a", "deny"],
  ["git push >&- 2>&-", "deny"],
  ["git switch a &>/dev/null; git add -A; git commit -m a", "deny"],
  ["npm test &>/dev/null; npm run build; git push", "deny"],
  ["node probe.mjs &>/dev/null; git push", "deny"],
  ["git switch a &>/dev/null && git commit -m a", "allow"],
  ["git switch a &>/dev/null; git log", "allow"],
  ["git fetch &>/dev/null || true; git push", "allow"],
  ["git stash &>/dev/null; make; git stash pop", "allow"],
  ["rm a &>/dev/null; git commit -am a", "allow"],
  ["which gh &>/dev/null; git push", "allow"],
  ["git push &>/dev/null || :", "deny"],
  ["f() { git push; echo a; }; f &>/dev/null && echo b", "deny"],
  ["f() { git push &>/dev/null; }; f || exit", "allow"],
  ["timeout 9 git push &>/dev/null; echo $?", "allow"],
  ["git push &>/dev/null & wait $! || exit", "allow"],
  ["bash -ec 'git push &>/dev/null'", "allow"],
  ["bash -ec 'git push &>/dev/null'; echo a", "deny"],
  ["git push >log 2>&1", "allow"],
  ["curl -s -o /dev/null -w '%{http_code}' -X POST u 2>/dev/null", "allow"],
  ["trap 'git branch -D tmp &>/dev/null' EXIT; make", "allow"],
  ["trap 'git push &>/dev/null' EXIT; make", "deny"],
  ["set -e; git push &>/dev/null; echo a", "deny"],
  ["set -e; git push &>/dev/null; echo a", "allow", { host: "gemini" }],
])("%s: %s", async ([command, verdict, options]) => expect(await judge(command, options)).toBe(verdict));

const mutations = [
  "git stash drop",
  "gh workflow run",
  "rsync --delete",
  "./deploy.sh",
  { command: "flyctl deploy", unless: ["--build-only"], values: ["-a --app"] },
  { command: "tool", with: ["-write"] },
];

test.for([
  ["git -C a stash drop", "deny"],
  ["git stash list", "allow"],
  ["gh workflow run ci", "deny"],
  ["rsync -a --delete a b", "deny"],
  ["rsync -a a b", "allow"],
  ["bin/deploy.sh", "deny"],
  ["npx flyctl --app web deploy", "deny"],
  ["flyctl deploy --build-only", "allow"],
  ["tool -write", "deny"],
  ["tool -wait", "allow"],
])("with the user's rows, %s: %s", async ([command, verdict]) =>
  expect(await judge(`${command} &>/dev/null`, { config: { mutations } })).toBe(verdict),
);

test("the fix keeps the wrappers", async () => {
  const { findings } = await check("sudo systemctl restart web &>/dev/null");
  expect(findings[0].fix).toContain("\n  sudo systemctl restart web >/dev/null");
});

test.for([
  ["git checkout topic 2>/dev/null; git reset --hard origin/topic", "deny"],
  ["git switch topic 2>/dev/null; git commit -am x", "deny"],
  ["git checkout topic 2>/dev/null || git checkout -b topic; git commit -am x", "allow"],
  ["git checkout topic 2>/dev/null; git log", "allow"],
  ["git checkout package-lock.json 2>/dev/null; git commit -am x", "allow"],
  ["git checkout -- dist 2>/dev/null; git commit -am x", "allow"],
])("with only stderr discarded, %s gets %s", async ([command, verdict]) => expect(await judge(command)).toBe(verdict));
