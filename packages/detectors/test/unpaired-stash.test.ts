// Against real checkouts. Commands are only checked here; unpaired-stash.real.test.ts runs them.
import { afterAll, describe, expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { Checkouts } from "./stashes.js";
import { lines } from "./verdicts.js";

const checkouts = new Checkouts();
afterAll(() => checkouts.remove());

const TABLE = {
  clean: {
    deny: `git stash && make; git stash pop
      git stash -q && make && git stash pop -q
      git stash save wip; make; git stash pop --index
      git stash -u; make; git stash apply
      git stash -k; git stash drop
      git stash 2>&1 | tail -1; make; git stash pop 'stash@{0}'
      cd src && git stash push -- a && make; git -C .. stash pop
      (git stash; make); (git stash pop)
      cd "$(git rev-parse --show-toplevel)" && git stash && make; git stash pop
      git stash; trap 'git stash pop' EXIT; make
      bash -c 'git stash; make; git stash pop'
      git diff --quiet || git stash; make; git stash pop
      git status && git stash && make | grep FAIL && git stash pop
      git fetch && git stash && git pull && git stash pop
      echo x > new; git stash; make; git stash pop
      echo x > /tmp/log; git stash -u; make; git stash pop
      echo x >> b; git stash -- src; make; git stash pop
      make; git commit -am x; git stash; make; git stash pop
      git stash push -- $FILES; make; git stash pop
      git stash pop; git stash drop
      git stash pop && git stash drop
      git stash pop 1 && git stash drop stash@{1}
      git stash drop stash@{0}; git stash drop stash@{1}
      for i in 0 1; do git stash drop "stash@{$i}"; done
      git stash pop && git stash apply 1`,
    allow: `git stash pop
      git stash
      git stash pop; git stash pop
      git stash apply && git stash drop
      git stash pop || git stash drop
      if git stash pop; then echo ok; else git stash drop; fi
      git stash drop 1; git stash drop 0
      git stash drop 1; git stash drop 1
      git stash drop 1; git stash drop 2
      for i in 0 1 2; do git stash drop "stash@{$i}"; done
      echo x >> b; git stash; make; git stash pop
      echo x > new; git stash -u; make; git stash pop
      echo x > new; git add new; git stash; make; git stash pop
      cd "$(git rev-parse --show-toplevel)"; echo x >> b; git stash; make; git stash pop
      git log > b; git stash; make; git stash pop
      sed -i s/1/2/ src/a; git stash -- src; make; git stash pop
      ./generate; git stash; make; git stash pop
      git reset --soft HEAD~; git stash; make; git stash pop
      git stash -a; make; git stash pop
      git stash; git stash pop 2
      git stash || git stash pop
      git stash | grep -q 'No local' || git stash pop
      out=$(git stash); make; [[ $out == No* ]] || git stash pop
      out=$(git stash); trap '[[ $out == No* ]] || git stash pop' EXIT
      out=$(git stash); case $out in Saved*) git stash pop;; esac
      if ! git diff --quiet; then git stash; make; git stash pop; fi
      s=false; git diff --quiet || { git stash; s=true; }; make; $s && git stash pop
      if make; then git stash; else git stash pop; fi
      git stash clear; git stash; git stash pop
      cd "$OTHER" && git stash && git stash pop
      cd .. && git stash && git stash pop
      ssh host 'git stash; git stash pop'
      git stash pop; git stash drop # foreshell allow unpaired-stash: both are to go`,
  },
  edited: {
    deny: `git stash -- b; make; git stash pop
      git stash push src/a typo && make; git stash pop
      git stash push src/a typo | tail -1 && make && git stash pop
      git stash --staged; make; git stash pop
      git commit -qam x && git stash && make; git stash pop
      git add -A && git commit -m x && git stash -u && make; git stash pop
      git stash; git stash; git stash pop; git stash pop
      git stash; make; git stash pop; git stash drop`,
    allow: `git stash && make; git stash pop
      git stash -k; make; git stash pop
      cd src; git stash push a; make; git stash pop
      cd src; cd "$(git rev-parse --show-toplevel)"; git stash push src/a; make; git stash pop
      git stash push '*a'; make; git stash pop
      git stash push typo && make && git stash pop
      git stash push typo || exit; make; git stash pop
      git stash push typo && trap 'git stash pop' EXIT
      git commit -m x; git stash; make; git stash pop
      git commit -m x b; git stash; make; git stash pop
      git stash; git stash pop; git stash; git stash pop
      git stash && make && git stash pop || git stash pop`,
  },
  staged: {
    deny: "git commit -m x; git stash; git stash pop",
    allow: `git stash --staged; make; git stash pop
      git stash -k; git stash; git stash pop; git stash pop`,
  },
  untracked: {
    deny: `git stash; make; git stash pop
      git stash push new; make; git stash pop`,
    allow: `git stash -u; make; git stash pop
      git add .; git stash; make; git stash pop`,
  },
  conflicted: {
    deny: "git stash; make; git stash pop\ngit stash -- b; make; git stash pop",
    allow: "git stash && make && git stash pop\ngit add -A; git stash; make; git stash pop",
  },
  empty: { allow: "git stash; make; git stash pop\ngit stash pop; git stash drop" },
  single: { deny: "git stash pop; git stash drop", allow: "git stash pop && git stash drop" },
  foreign: {
    warn: "git stash pop\ngit stash drop",
    deny: "git stash; cd ../other; git stash pop",
    allow: `git stash pop stash@{0}
      git -C ../other stash pop
      echo x >> b; git stash; git stash pop
      echo x >> b; git stash; cd ../other; git stash pop`,
  },
};

describe.for(Object.entries(TABLE))("%s", ([state, table]) => {
  const rows = Object.entries(table).flatMap(([verdict, text]) => lines(text).map((command) => [verdict, command]));
  test.for(rows)("%s: %s", async ([verdict, command], context) => {
    needs(context, "git");
    expect(await checkouts.judge(state, command)).toMatchObject({ verdict, crashes: [] });
  });
});

test("is silent when git cannot be asked", async (context) => {
  needs(context, "git");
  const query = () => Promise.reject(new Error("timed out"));
  const { findings } = await checkouts.judge("clean", "git stash; git stash pop", { query });
  expect(findings).toEqual([]);
});

test("asks nothing unless an entry is taken", async (context) => {
  needs(context, "git");
  const asked = [];
  await checkouts.judge("clean", "git stash && git stash list", { query: (query) => asked.push(query) });
  expect(asked).toEqual([]);
});
