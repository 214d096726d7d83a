import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { zshMismatch } from "../src/rules/zsh-mismatch/zsh-mismatch.js";
import { applyEdits } from "../src/shared/correction.js";
import { lines } from "./verdicts.js";

const FILES = [
  "a.txt",
  "part1.txt",
  "src/main.go",
  "src/deep/x.rb",
  "app/[id]/view.tsx",
  "odd[1].md",
  "b/i/c",
  ".hidden.db",
];

function listFolder(path) {
  const below = FILES.map((file) => `/project/${file}`).filter((file) => file.startsWith(`${path}/`));
  return below
    .map((file) => file.slice(path.length + 1).split("/"))
    .map(([name, ...rest]) => ({ name, kind: rest.length > 0 ? "folder" : "file" }));
}

const withoutPorts = { detectors: [zshMismatch], cwd: "/project", shell: "zsh", host: "codex", platform: "darwin" };
const withDisk = { ...withoutPorts, ports: { listFolder } };

async function judged(command, options) {
  const { verdict, findings, crashes, undecided } = await check(command, options);
  expect({ crashes, undecided }).toEqual({ crashes: [], undecided: [] });
  const edits = findings.flatMap((finding) => finding.edits ?? []);
  return { verdict, repaired: edits.length > 0 ? applyEdits(command, edits) : undefined };
}

/** In each line, « and » stand where the repair puts its quotes, and ‹ and › where it puts its braces. */
function repairs(options, table) {
  test.for(lines(table))("repairs %s", async (line) => {
    const repaired = line.replace(/[«»]/g, "'").replaceAll("‹", "{").replaceAll("›", "}");
    expect(await judged(line.replace(/[«»‹›]/g, ""), options)).toEqual({ verdict: "deny", repaired });
    expect((await judged(repaired, options)).verdict).toBe("allow");
  });
}

function answers(verdict, options, table) {
  test.for(lines(table))(`${verdict}: %s`, async (command) => {
    expect(await judged(command, options)).toEqual({ verdict, repaired: undefined });
  });
}

describe.for([
  ["without ports", withoutPorts],
  ["with the disk", withDisk],
])("%s", ([, options]) => {
  repairs(
    options,
    String.raw`
    grep -rn x . --include=«*.rb» --exclude=«*_test.rb»
    grep -rn x . --include=«*.»{ts,tsx}
    sudo timeout 5 grep -r x --include «*.zz» .
    find . -name «*.zz» | head
    git add «app/[id]/view.tsx» «pages/[...slug].tsx» «app/[[...all]]/a.ts»
    git add app/«(auth)»/page.tsx
    cat ~/«app/[id]/view.tsx»
    echo a > «app/[id]/new.tsx»
    for f in «app/[id]/view.tsx»; do cat $f; done
    curl -s «https://example.com/a?b»
    curl "$base"/«a?b»
    gh api repos/$repo/«commits?per_page=3»
    gh api repos/a/b/issues -f «labels[]=bug» --jq «.[0].id»
    pip install «httpx[http2]» -e «.[dev,test]»
    pnpm add «widgets@workspace:*»
    scp «host:logs/*.gz» .
    jq «.items[0]» a.txt
    declare -A m; m[a]=1; unset «m[a]»
    declare -A m; unset -v «m[»$key«]»; make
    grep «foo.*bar» a.txt
    x=$(grep -rl a --include=«*.go» .); echo "$x"
    f() { grep -r "$@" .; }; f a --include=«*.go»
    cat a.txt; echo «====»; cat a.txt; echo «===END===»
    [ "$a" «==» b ] && make
    git show "$‹ref›:lib/a.c" $‹ref›:src/a.c "$‹1›:tests/a.c"
    docker push $‹IMAGE›:latest
    git push origin $‹sha›:gh-pages
    pip install "$‹package›[extra]" $‹package›«[extra]»
    zsh -c "grep -r x --include=«*.go» ."
    zsh -c 'docker push $‹IMAGE›:latest'`,
  );
  answers(
    "deny",
    options,
    String.raw`
    status=1
    make; status=$?; echo $status
    f() { local status=$?; }; f
    read -r status name < a.txt
    for path in a b; do wc -l "$path"; done
    while read -r path; do cat "$path"; done < a.txt
    f() { local path=$1; ls "$path"; }; f a
    f() { local path; ls; }; f
    ls app/[id]/*.tsx
    ids="4 5"; for n in $ids; do gh pr view $n; done
    files=$(git ls-files); for f in $files; do wc -l $f; done
    IFS=,; csv=a,b; for n in $csv; do make $n; done
    pair="a b"; set -- $pair; make $2
    l=(a b); echo "$l[0]"
    l=(a b); for ((i = 0; i < 2; i++)); do echo "$l[$i]"; done
    l[0]=a
    l=(a b); unset l[1]; make $l
    echo '{"a":"b\nc"}' > a.json
    git push | tail; exit $PIPESTATUS
    a='grep -r x --include=*.go'; eval "$a"`,
  );
  answers(
    "warn",
    options,
    `
    ./probe | head; echo \${PIPESTATUS[0]}
    make > log; echo \${PIPESTATUS[0]}
    run='go test -count=1'; $run ./...
    flags='-a -b'; ./tool -v $flags
    files='a.txt b.txt'; rm -f $files
    files=$(find . -name '*.go'); gofmt -l $files
    o=; grep -q a a.txt && o='-a -b'; ./tool $o
    read -r line; for n in $line; do make $n; done
    pids=$(pgrep node); kill $pids
    for n in $NAMES; do make $n; done
    j=$(gh issue view 3 --json body); echo "$j" | jq -r .body
    j=$(gh api user); echo "$j" > user.json
    while read -r line; do echo "$line" | jq .a; done < a.txt
    sleep 9 & make; kill $(jobs -p)
    mapfile -t l < a.txt
    IFS=, read -ra parts <<< a,b
    shopt -s nullglob
    echo $BASH_VERSION; shopt -s nullglob
    shopt -s nullglob; [ -n "$BASH_VERSION" ] && make
    echo \${x,,}
    echo \${!x}
    [[ a =~ (a) ]] && echo \${BASH_REMATCH[1]}`,
  );
  answers(
    "allow",
    options,
    `
    grep -rn x . --include='*.rb' --exclude=\\*.md
    wc -l part[12].txt *.txt [a-z].txt
    ls plans/*.md 2>/dev/null
    ls *.zz *.txt || echo none
    rm -f *.zz; make
    rm *.zz && make
    cp *.zz /tmp
    cat *.zz | head
    for f in *.zz; do cat $f; done
    for f in *.zz(N); do cat $f; done; make
    make && rm -f *.zz && make install
    touch a.zz; rm -f *.zz && make
    cd "$elsewhere"; rm -f *.zz && make
    [ -f a.txt ] && [[ $a == *.zz ]] && x=*.zz
    case $a in *.zz) make;; esac
    set -o noglob; grep -r x --include=*.rb .
    noglob grep -r x --include=*.rb .
    ls -d ~/go/pkg/mod/widgets@*
    f=$(find . -name main.go); wc -l $f
    setopt nonomatch; grep -r x --include=*.rb .
    bash -c 'grep -r x --include=*.rb .; status=1'
    cat <<< 'grep --include=*.rb; status=1'
    ls -l =git
    cat 2024-01-01T10:*.log
    cd zz* && make
    run='npm test'; bash -c $run; eval $run
    echo = a=b
    echo "\${r}:lib" "$r:docs" $host:8080 $f:t $f:h/a $f:r.bak $f:h:t $f:s/a/b/
    l=(a b); echo $l[1] $l[-1] \${l[@]:0:1}; for n in $l; do make $n; done
    typeset -A m; m[0]=a; echo \${m[0]} $m[key]
    path=(/opt/bin $path); path+=(/bin); exit_status=1
    make | tail; echo \${PIPESTATUS[0]:-\${pipestatus[1]}}
    m='Fix it'; git commit -m $m; echo $m
    app='/Applications/Google Chrome.app/Contents/MacOS/chrome'; $app --version
    for n in $(seq 3); do make $n; done
    sha=$(git rev-parse HEAD); git show $sha
    j=$(gh api user); printf '%s' "$j" | jq .; echo -E "$j" | jq .; echo "$j" | head
    sleep 1 & jobs; wait $(jobs -p)
    shopt -s nullglob 2>/dev/null || setopt nullglob
    [ -n "$BASH_VERSION" ] && shopt -s nullglob
    if [[ -n \${ZSH_VERSION:-} ]]; then echo $0; else echo \${BASH_SOURCE[0]} \${x,,}; fi
    declare -A m; unset 'm[a]' "m[$key]" m
    read -r a b < a.txt; echo \${BASH_SOURCE[0]:-$0}`,
  );
});

describe("a real pattern", () => {
  const cancelling = `
    rm -f «*.db» && make
    sudo rm -rf «tmp-*» && make
    rm -f a.txt «*.zz»
    rm -f *.txt «*.zz»
    grep -n x src/*.go «lib/*.go» | head
    cd src && grep x main.go «*.txt»
    wc -l a.txt «src/**/*.zz»
    git add «*.rb»
    for f in «*.zz»; do cat $f; done; make
    for f in *.txt «*.zz»; do cat $f; done
    cat «odd[1].md»`;
  repairs(withDisk, cancelling);
  answers("allow", withoutPorts, cancelling.replace(/[«»]/g, ""));
  answers("deny", withDisk, "for d in src b; do rm -f $d/*.go && echo done; done");
  answers(
    "allow",
    withDisk,
    `
    rm -f *.txt .*.db && make
    wc -l a.txt **/*.rb src/*/x.rb
    rm -f *.zz *.yy
    cat b/[id]/c
    find . -name *.txt`,
  );
  answers("allow", { ...withoutPorts, ports: { listFolder: () => undefined } }, "rm -f *.db && make");
});

describe("on Claude Code", () => {
  answers("allow", { ...withDisk, host: "claude" }, "echo ====; [ a == b ]");
  answers("warn", { ...withDisk, host: "claude" }, "rm -f *.zz(N)");
});

describe("in bash", () => {
  answers("allow", { ...withDisk, shell: "bash" }, "echo ====; path=a; status=1; grep -r x --include=*.rb $a:lib");
});

test("inside single quotes, a repair uses double quotes", async () => {
  const { repaired } = await judged("zsh -c 'grep -r x --include=*.go .'", withDisk);
  expect(repaired).toBe(`zsh -c 'grep -r x --include="*.go" .'`);
});

test("a fix shows no command in which the assignment keeps its name", async () => {
  const { findings } = await check("printf -v status %s a; echo $status", withDisk);
  expect(findings).toMatchObject([{ fix: "Give the variable another name." }]);
});

test("PIPESTATUS gets one finding from all the detectors", async () => {
  const { findings } = await check("git push | tail; echo ${PIPESTATUS[0]}", { shell: "zsh" });
  expect(findings).toMatchObject([{ detector: "zsh-mismatch", severity: "deny" }]);
});
