// Searches for work that grows faster than the command: a few random steps, repeated to just under 10 kB.

const LONGEST = 9900;
const SHOWN = 8;
const DEEPEST = 2;
/** In a step, `%` stands for a word, and `#` for the number of the repetition. */
const WORDS = '$x "$x" $x# $x/* $v#/* ${x:-b} ${a[@]} $@ $(a) `a` $(<f) $(ls) $(mktemp) * d#/*.c d# f f# . .. ~'.split(
  " ",
);
const STEPS = `a; g; exit; set -e; read x; x=%%; v#=%; a+=(%); set -- $@ %; cd %; pushd %; [ -d % ]; . %; sh %; eval %
  trap 'rm -rf $x' 0; exec 3>f#; echo %>%; cat %>>f; mkdir %; ln -s % %; cp -r % %; mv % %; rm -rf %; sudo rm -r %
  xargs rm -r; find % -delete; rsync -a --delete % %; sed -i s/a/b/ %; tar cf f %; rg -rn %; tail; sleep 9; make test
  ps aux; pkill -f %; kill %; git push; git stash; git stash pop; git reset --hard; git checkout %; git switch b#
  git commit -m "%"; git worktree add %; gh pr edit # -b %; gh pr merge #; curl %`.split(/[;\n] +/);
const CONSTRUCTS = [
  "if a; then LIST; fi",
  "for x in %; do LIST; done",
  "while a; do LIST; done",
  "(LIST)",
  "g() { LIST; }",
];
const SEPARATORS = [";", ";", "\n", "&&", "||", "|"];

export interface RepeatedSearch {
  readonly runs: number;
  pick<Item>(items: readonly Item[]): Item;
  check(source: string): Promise<unknown>;
}

function listOf(depth: number, search: RepeatedSearch): string {
  const { pick } = search;
  const statement = (): string => {
    const isNested = depth < DEEPEST && pick([true, false, false]);
    const text = pick(isNested ? CONSTRUCTS : STEPS).replaceAll("%", () => pick(WORDS));
    return text.replace("LIST", () => listOf(depth + 1, search));
  };
  let list = statement();
  for (let more = pick(depth === 0 ? [0, 1, 2, 3] : [0, 1]); more > 0; more--) list += pick(SEPARATORS) + statement();
  return list;
}

function repeated(list: string, separator: string): string {
  let source = list.replaceAll("#", "0");
  for (let count = 1; ; count++) {
    const longer = source + separator + list.replaceAll("#", String(count));
    if (longer.length > LONGEST) return source;
    source = longer;
  }
}

export async function findSlowestRepeated(search: RepeatedSearch): Promise<void> {
  const timed: { readonly shown: string; readonly milliseconds: number }[] = [];
  for (let run = 0; run < search.runs; run++) {
    const list = listOf(0, search);
    const separator = search.pick(SEPARATORS);
    const source = repeated(list, separator);
    const start = performance.now();
    await search.check(source);
    timed.push({ shown: JSON.stringify(`${list}${separator}…`), milliseconds: performance.now() - start });
  }
  timed.sort((one, other) => other.milliseconds - one.milliseconds);
  for (const { shown, milliseconds } of timed.slice(0, SHOWN)) console.log(`${milliseconds.toFixed(0)} ms: ${shown}`);
  const middle = timed[timed.length >> 1];
  if (middle) console.log(`${middle.milliseconds.toFixed(0)} ms: the median of ${timed.length}`);
}
