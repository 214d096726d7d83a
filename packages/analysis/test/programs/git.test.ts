import { showValue } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { actionsOf, ANY_FILE, cases, reading } from "./git-actions.js";

const each = (text) => text.split(/\s*;\s*/);

test.for(
  cases("git", [
    [
      "",
      ...each(`log -5 --oneline -S x -- a; show -s --format=%H; whatchanged; diff --staged a; diff-tree -r HEAD
        ; range-diff a b c; rev-list --count HEAD; shortlog -sn; grep --cached x; describe --tags; rev-parse --short HEAD
        ; merge-base a b; ls-files -om; ls-tree -r HEAD; cat-file -p x; for-each-ref --sort x; show-ref -d; show-branch
        ; name-rev x; cherry -v; check-ignore -v a; check-attr -a a; check-ref-format --branch a; count-objects -v
        ; patch-id; stripspace; verify-commit x; verify-tag x; var -l; version; help log; --version; push -h; fsck
        ; branch -a; branch --list 'a*'; branch --contains x; tag; tag -l v1; notes; notes show; reflog -n 5
        ; symbolic-ref HEAD; add -n .; rm -n a; mv -n a b; clean -nd; stash list -3; stash show -p; bisect log
        ; sparse-checkout list; rebase --show-current-patch; format-patch -1 --stdout; archive HEAD; remote -v
        ; remote get-url o; remote show; ls-remote --get-url; worktree list; submodule; submodule status --recursive
        ; config a.b; config --get a.b c; config get a.b; config --global -l; --no-optional-locks status
        ; -c core.pager=cat -c user.name=A -c color.ui=always -c commit.gpgsign=false log; -c alias.l='log -3' l`),
    ],
    [
      "records",
      ...each(`status -sb; diff HEAD~ a..b; diff-files; diff-index HEAD; describe --dirty; commit -am x; branch x
        ; branch -u o/x; branch -D x; tag v1; tag -d v1; notes add -m x; reflog expire --all; symbolic-ref HEAD x
        ; update-ref a b; update-index --refresh; hash-object -w --stdin; write-tree; commit-tree x; mktree
        ; merge-tree a b; checkout -b x; switch -c x; restore --staged a; reset; reset --soft $BASE; reset HEAD -- a
        ; rm --cached a; stash drop; stash clear; read-tree HEAD; merge --quit; remote add o u; remote set-url o u
        ; worktree prune; submodule sync; config a.b c; config --unset a.b; config set a.b c; fsck --lost-found; gc
        ; prune; repack -ad; pack-refs --all; -c alias.status=push status`),
    ],
    [
      ANY_FILE,
      ...each(`checkout main; checkout -b x o/x; checkout -f; checkout -fb x; checkout main --; checkout -p; checkout "$B"
        ; switch x; switch --orphan x; restore -p; reset --hard; reset --keep x; reset $MODE; stash; stash -u -m x
        ; stash save a; stash pop; stash apply; stash branch x; restore -s x :/; merge x; merge --abort; rebase x
        ; cherry-pick x; revert x; am --abort; bisect start --no-checkout; read-tree -mu x; checkout-index -a
        ; sparse-checkout set a; submodule deinit -f a`),
    ],
    ["records, write a!", "checkout -- a", "checkout HEAD a", "checkout x -- a", "checkout --ours a", "restore a"],
    ["records, write ./…", "checkout .", "checkout -- .", "restore ."],
    ["records, write a!, remove a!", "restore -SW a", "restore -s x a", "stash push -m x a", "stash -- a"],
    ["records, write src/**/*.ts!", "restore 'src/*.ts'", "restore src/*.ts"],
    ["records, write src/…", "restore 'src/a*/b'"],
    ["records, write ${F}!", 'restore "$F"'],
    ["records, write ^/…", "restore ':!a'"],
    ["read f, records, write ^/…", "restore --pathspec-from-file f"],
    ["records, write ^.gitmodules, remove a!", "rm -rf a"],
    ["records, write ^.gitmodules, move a b c", "mv a b c"],
    ["remove ./…", "clean -fdx", "clean -f ."],
    ["remove a!", "clean -f -e b a"],
    ["enter a, enter b, remove ./…", "-C a -C '' -C b clean -f"],
    ["records, write /w/…, remove /w/…", "--work-tree=/w reset --hard"],
    ["records, write /w/a!", "--work-tree=/w restore a"],
    ["records, write a!", "--work-tree=.. restore a"],
    ["write /g/…, write ./…, remove ./…", "--git-dir=/g reset --hard"],
    ["read a!, records", "add a", "stage a", "commit -m x a", "update-index --add a"],
    ["read ^/…, records", "add -A"],
    ["read m, records", "commit -F m", "tag -F m v1", "notes add -F m"],
    ["records, read a!", "diff HEAD -- a", "diff a"],
    ["read a!, read b!", "diff --no-index a b"],
    ["read a", "blame -L 1,2 HEAD a", "annotate a", "hash-object a", "apply --check a", "config -f a -l"],
    ["read a", "bundle verify a", "verify-pack a"],
    ["read ./…", "grep -n x"],
    ["read a!", "grep x a", "grep -e x -- a"],
    ["write o", "log --output=o", "archive -o o HEAD", "bundle create o --all"],
    ["write o!", "format-patch -o o -1", "init --bare o"],
    ["write ./…", "format-patch -1"],
    ["read p, write ./…, remove ./…", "apply p"],
    ["read p, records", "apply --cached p"],
    [`read p!, ${ANY_FILE}`, "am p"],
    ["read a, read b, read c, write a", "merge-file a b c"],
    ["network", "push -n", "ls-remote o", "remote show o", "archive --remote u x"],
    ["network, records", "push -u o x", "fetch -p", "pull --dry-run", "remote update", "remote add -f o u"],
    ["write ../r/…, records", "push ../r x"],
    [`network, ${ANY_FILE}`, "pull --rebase", "submodule update --init"],
    ["network, write app!", "clone -b x h:team/app.git", "clone https://h/app/.git/", "clone u app"],
    ["network, write app.git!", "clone --mirror h:app"],
    ["network, write ./…", 'clone "$URL"'],
    ["write ./.git!", "init -b main"],
    ["make a, write a/.git!", "init a"],
    ["records, write ../w!", "worktree add -b x ../w main"],
    ["records, remove ../w!", "worktree remove -f ../w"],
    ["records, remove w!, remove …/w!", "worktree remove w"],
    ["records, remove ./a!, write b!", "worktree move ./a b"],
    ["write /h/.gitconfig, write /h/.config/git/config", "config --global a.b c"],
    ["read f, write f", "config -f f a.b c"],
    [`${ANY_FILE}, start make test`, "rebase -x 'make test' main"],
    [`${ANY_FILE}, start make|-j|2`, "bisect run make -j 2"],
    ["start git reset --hard", "submodule foreach 'git reset --hard'"],
    ["start git|clean|-f", "submodule -q foreach --recursive git clean -f"],
    ["start make, unknown", "-c alias.m='!make' m"],
    ['start sh|-c|rm "$@"|rm|a, unknown', "-c alias.m='!rm' m a"],
    ["unknown", "lfs pull", "$ACTION", "log --novel", "stash novel", "-c core.pager=./x log", '-c "$S" log'],
    ["unknown", "--exec-path=x log", "--config-env core.pager=P log", "hash-object --stdin-paths"],
    ["unknown, records", "-c gc.recentObjectsHook=x gc"],
    ["unknown, network, records", "fetch --upload-pack x", "push --exec x"],
    ["network, write a!, unknown", "clone -c core.fsmonitor=x u a"],
  ]),
)("%s", ([source, expected]) => {
  expect(actionsOf(source)).toBe(expected);
});

test.for([
  ["GIT_PAGER=cat GIT_EDITOR=true PAGER= git log", ""],
  ["GIT_SSH_COMMAND='ssh -i key -o BatchMode=yes' git ls-remote", "network"],
  ["GIT_SSH_COMMAND='ssh -o ProxyCommand=x' git ls-remote", "unknown, network"],
  ["GIT_EXTERNAL_DIFF=./x git show", "unknown"],
  ["GIT_TRACE=/tmp/log git show", "unknown"],
  ["GIT_INDEX_FILE=/i git write-tree", "records, write /i"],
])("%s", ([source, expected]) => {
  expect(actionsOf(source)).toBe(expected);
});

test.for(
  cases("git", [
    ["mutation", "push", "push -n --no-dry-run", "commit", "merge x", "rebase x", "cherry-pick x", "revert x"],
    ["mutation", "-c alias.p=push p"],
    ["removal", "reset --hard", "branch -d x", "branch -D x", "tag -d x"],
    ["restoration", "merge --abort"],
    [undefined, "push -n", "push -h", "commit --short", "rebase --quit", "reset", "branch x", "tag x"],
  ]),
)("the step of %s", ([source, expected]) => {
  expect(reading(source).step).toBe(expected);
});

test.for([
  ["git -C a clone h:team/app.git", "/p/a/app"],
  ["git init", "/p/."],
  ["git worktree add -b x /w", "/w"],
  ["gh repo clone o/app -- --depth 1", "/p/app"],
  ['git init "$D"', undefined],
  ["git worktree remove /w", undefined],
  ["git clone -h u", undefined],
])("the checkout that %s makes", ([source, expected]) => {
  const folder = reading(source).checkoutMade;
  expect(folder && showValue(folder)).toBe(expected);
});
