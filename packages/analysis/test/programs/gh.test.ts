import { expect, test } from "vitest";
import { actionsOf, ANY_FILE, cases, reading } from "./git-actions.js";

const under = (group, names) => names.split(" ").map((name) => `${group} ${name}`);

test.for(
  cases("gh", [
    ["", "--version", "version", "help pr", "pr merge -h", "auth token", "config get a", "config ls", "alias ls"],
    ["", "completion -s bash"],
    [
      "network",
      ...under("pr", "view ls status checks diff edit merge close review revert ready reopen lock unlock comment"),
      ...under("issue", "view ls status new edit develop close delete reopen lock unlock pin unpin transfer comment"),
      ...under("discussion", "ls view create edit comment"),
      ...under("label", "ls create edit clone delete"),
      ...under("project", "ls view create edit copy close delete link unlink mark-template field-list field-create"),
      ...under("project", "field-delete item-list item-add item-create item-archive item-delete item-edit"),
      ...under("repo", "view ls read-dir read-file create edit archive unarchive delete autolink gitignore license"),
      ...under("release", "view ls verify create edit delete delete-asset"),
      ...under("gist", "view ls rename delete"),
      ...under("rs", "ls view check"),
      ...under("run", "ls view watch rerun cancel delete"),
      ...under("workflow", "ls view run enable disable"),
      ...under("cache", "ls delete"),
      ...under("secret", "ls set remove"),
      ...under("variable", "ls get set delete"),
      ...under("search", "code commits issues prs repos"),
      ...["ssh-key ls", "gpg-key delete 1", "ext ls", "org ls", "status", "browse", "auth status -h host"],
      ...["pr update-branch", "-R o/r pr merge -d 1", "api a -f b=@c", "repo sync o/r"],
    ],
    ["read b, network", "pr edit -F b", "issue comment --body-file b", "release create v -F b", "api a --input b"],
    ["read b, network", "secret set -f b", "gist edit 1 -a b", "issue edit 1 --attach b"],
    ["network, read b", "api a -F x=@b", "workflow run w -F x=@b", "release upload v b", "gist create b"],
    ["network, read b", "ssh-key add b", "release verify-asset v b"],
    ["network, read b, read b#label", "release create v 'b#label'"],
    ["network, records", "pr create -f", "repo set-default", "repo rename x", "repo fork"],
    ["network, records", "release delete v --cleanup-tag"],
    [`network, ${ANY_FILE}`, "co 1", "pr checkout 1", "pr merge -d", "pr close -d 1", "issue develop -c", "repo sync"],
    ["network, records, write w!, remove w!", "pr co 1 --worktree w"],
    ["network, write app!", "repo clone o/app -- --depth 1", "gist clone 1 app", "repo create o/app --clone"],
    ["network, write app!, unknown", "repo clone o/app -- --separate-git-dir x"],
    ["network, records, write app!", "repo fork o/app --clone"],
    ["network, enter a, records", "repo create --source a"],
    ["network, write ./…", "release download", "run download"],
    ["network, write d!", "release download -D d", "run download -D d", "repo read-file a -o d"],
    ["write o, network", "release download -O o"],
    ["network, write /h/.cache/gh!", "run view --log", "api a --cache 1h"],
    ["write /h/.config/gh!", "config set a b", "alias set a b", "alias delete a", "auth logout", "auth switch"],
    ["network, write /h/.config/gh!", "auth login", "auth refresh"],
    ["write /h/.gitconfig, write /h/.config/git/config", "auth setup-git"],
    ["unknown", "novel", 'pr "$ACTION"', "extension install x", "codespace ssh"],
    ["network, unknown", "pr view --novel"],
  ]),
)("%s", ([source, expected]) => {
  expect(actionsOf(source)).toBe(expected);
});

test("a pager is a program like any other", () => {
  expect(["cat", "./x"].map((pager) => actionsOf(`GH_PAGER=${pager} gh status`))).toEqual([
    "network",
    "unknown, network",
  ]);
});

test.for(
  cases("gh", [
    [
      "mutation",
      ...under("pr", "new edit merge comment review ready reopen revert lock unlock update-branch"),
      ...under("issue", "create edit comment reopen lock unlock pin unpin transfer develop"),
      ...under("release", "create edit upload"),
      ...["pr create --web=false", "api a -f b=c", "api -X patch a", "api graphql -f query='mutation { a }'"],
      `api graphql --input - <<< '{"query":"mutation { a }"}'`,
    ],
    ["removal", "pr close", "issue close", "issue delete", "release delete", "release delete-asset", "api -XDELETE a"],
    [undefined, "pr ls", "pr create --dry-run", "pr create -w", "issue develop -l", "pr merge --help", "api a"],
    [undefined, "api -XGET a -f b=c", "api markdown -f text=a", "api graphql -f query='{ mutation }'"],
  ]),
)("the step of %s", ([source, expected]) => {
  expect(reading(source).step).toBe(expected);
});

test.for([
  ["gh pr edit", true],
  ["gh release create", true],
  ["gh secret set", false],
])("--body of %s is prose: %s", ([source, expected]) => {
  expect(reading(source).publishes.some(({ option }) => option === "--body")).toBe(expected);
});
