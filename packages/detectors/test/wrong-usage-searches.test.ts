import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { wrongUsage } from "../src/rules/wrong-usage/wrong-usage.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines, verdicts as verdictsWith } from "./verdicts.js";

const { raw } = String;
const detectors = [wrongUsage];

function verdicts(name: string, table: Record<string, string>) {
  const rows = Object.fromEntries(Object.entries(table).map(([verdict, text]) => [verdict, lines(text)]));
  verdictsWith(name, { detectors }, rows);
  verdictsWith(`${name}, on macOS`, { detectors, shell: "zsh", platform: "darwin" }, rows);
}

verdicts("letters that mean something else to rg", {
  deny: raw`rg -rl alpha
    rg -rni alpha src
    rg -rnA3 alpha
    rg -nr alpha src
    rg -r alpha pkg/server
    rg -r "$name" .
    rg -r -n alpha
    rg -lr alpha server client
    git ls-files | xargs rg -rn alpha
    ssh build-1 'rg -rn alpha'
    rg -oh 'v[0-9]' docs | sort
    rg -E 'a|b' src 2>/dev/null`,
  warn: raw`rg -r alpha server
    rg -r alpha
    rg alpha -r .
    rg -nE 'a|b' src
    rg -Ei alpha
    rg -h alpha src
    rg -L Copyright src/*.go
    rg -L Copyright src | xargs wc -l`,
  allow: raw`rg -or '$1' 'v(\d+)' src
    rg -r new old src
    rg old -r new
    rg -rbar foo src
    rg -r '' alpha
    rg -r new/name old/name src
    rg --replace n alpha src
    cat a | rg -r new old
    rg -E utf-16le alpha src
    rg -Eascii alpha
    rg -h | head
    rg -L alpha src
    rg -nL alpha src/*.go
    rg -e -rn src`,
});

verdicts("an escaped bar", {
  deny: raw`rg '^func \|^type ' src`,
  warn: raw`rg "alpha\|beta"
    rg -e 'alpha\|beta' -e gamma
    rg "$name\|beta"
    grep -rnE 'alpha\|beta' .
    egrep 'alpha\|beta' a
    git grep -E 'alpha\|beta'
    sed -E '/alpha\|beta/d' a`,
  allow: raw`grep 'alpha\|beta' a
    git grep 'alpha\|beta'
    rg -F 'alpha\|beta'
    rg 'alpha\\|beta'
    rg '^\| Name \|'
    rg 'string \| null'
    rg 'a\|\|b'
    rg 'a\|b|c'
    rg 'name\s*\|\s*age'
    rg 'curl.*\| sh'
    grep -E '^[0-9]+\|ada' a
    grep -E 'ada\|[^|]*' a
    sed -E 's|a\|b|c|' a
    sed -E 's/a/b\|c/' a`,
});

verdicts("an option that the program lacks", {
  deny: raw`rg alpha --include='*.go' 2>/dev/null
    rg -Rn alpha 2>/dev/null | head
    grep -r alpha --glob '*.go' . 2>/dev/null`,
  warn: raw`grep -r alpha --type go . 2>/dev/null
    rg --frobnicate alpha 2>/dev/null
    rg alpha --include='*.go' 2>/dev/null || grep -r alpha .`,
  allow: raw`rg alpha --include='*.go'
    rg --no-heading --no-hidden --unicode --stop-on-nonmatch alpha 2>/dev/null
    grep --recur --colo=never alpha . 2>/dev/null
    git grep --frobnicate alpha 2>/dev/null`,
});

verdicts("a pattern that starts with a dash", {
  deny: raw`grep -rn '--force' src 2>/dev/null`,
  warn: raw`rg -n "--worktree|worktree" docs
    grep '->' a.c
    grep -c '- item' notes
    git grep '--dry-run'
    grep -rn --dry-run src/
    tool --help | grep "--color"`,
  allow: raw`rg -- '--force' src
    rg -e '--force' src
    rg '--glob=*.go' src/main
    rg '-n' '-i' src/main
    rg '--files' src
    grep "-i" alpha a.c
    grep - a.c`,
});

verdicts("a pattern that is not valid", {
  deny: raw`rg 'open(' src 2>/dev/null`,
  warn: raw`rg 'interface{}'
    rg '*.go'
    rg 'a(?!b)'
    rg 'a\nb'
    grep 'open\(' a
    grep 'list[' a
    grep -E 'open(' a
    git grep -E '[a-z_-.]'
    sed -E 's/open(/shut/' a`,
  allow: raw`rg -F 'open('
    rg -P 'a(?!b)'
    rg --engine auto 'a(?!b)'
    rg -U 'a\nb'
    rg '\p{Greek}{2}\/'
    rg "$start)"
    rg '[[a-z]&&[^(]]'
    grep 'open(' a
    grep -E 'interface{}|a)' a
    fgrep 'list[' a`,
});

test.for([
  [raw`rg -rn 'a\|b(' src; rg -r c .`, raw`rg -n 'a|b\(' src; rg c .`],
  [raw`for d in a b; do rg -rl x $d; done`, raw`for d in a b; do rg -l x $d; done`],
  [raw`rg "$x\|b"`, `rg "\${x}"'|b'`],
  [raw`rg -rn -e -rn src`, raw`rg -n -e -rn src`],
  [raw`rg '(get|set'`, undefined],
  [raw`p='a\|b'; rg "$p"`, undefined],
])("the fix for %s", async ([command, fixed]) => {
  const { findings } = await check(command, { detectors });
  expect(commandsIn(findings[0].fix)[0]).toBe(fixed);
});

test.for([
  ["rg '${{ secrets' ci.yml", String.raw`rg '\$\{\{ secrets' ci.yml`],
  ["grep -E '$(dirname' a", String.raw`grep -E '\$\(dirname' a`],
])("the fix leaves no anchor where a dollar was meant: %s", async ([command, corrected]) => {
  const { findings } = await check(command);
  expect(findings[0].fix).toContain(corrected);
});
