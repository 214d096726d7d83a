// dangerous-delete, on data that is deleted before it is saved or overwritten before it is read.
import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { lines, verdictOf } from "./verdicts.js";

const DETECTOR = "dangerous-delete";

const REFUSED = lines(String.raw`
  mv scans/*.jpg archive/; rm -rf scans
  cp -r photos /mnt/disk/; rm -rf ./photos/
  cp -r photos backup; rm -rf photos/*
  cp -r photos backup; rm -rf photos/2020
  cp -R photos/ backup; cd photos && rm -rf raw
  mkdir -p new && mv old/* new/ 2>/dev/null; rm -r old
  mv old/* new/ || true; rm -rf old
  mv old/* new/ || true && rm -rf old
  mv old/* new/ || echo failed; rm -rf old
  git mv old/a old/b new/; rm -rf old
  git -C lib mv old/a new/; rm -rf lib/old
  sudo mv /srv/old/* /srv/new/; sudo rm -rf /srv/old
  rsync -a data/ host:data/; rm -rf data
  rsync -av data/ copy/ | tail -3 && rm -rf data
  scp -r data host:; rm -rf data
  tar czf data.tgz data; rm -rf data
  tar -C lib -czf data.tgz data; rm -rf lib/data
  tar cf - data | gzip > data.tgz && rm -rf data
  zip -r data.zip data; echo done; rm -rf data
  7z a data.7z data; rm -rf data
  ditto data copy; rm -rf data
  set -e; cp -r data copy; rm -rf data
  cp -r data copy & rm -rf data
  cp -r data copy; echo $?; rm -rf data
  cp -r data copy; [ -d data ] && rm -rf data
  cp -r data copy; [[ -d data ]] && rm -rf data
  cp data/a x/; cp data/b x/ && rm -rf data
  (cd data && cp -r . ../copy); rm -rf data
  bash -c 'mv old/* new/; rm -rf old'
  save() { cp -r "$1" /mnt/disk/; }; save data; rm -rf data
  for f in old/*; do mv "$f" new/; done && rm -rf old
  for f in a b; do mv "old/$f" new/; done && rm -rf old
  for f in old/*; do git mv "$f" new/ || echo "skipped $f"; done && rm -rf old
  for f in old/*; do mv "$f" new/ || continue; done; rm -rf old
  for d in runs/*/; do tar czf "$d.tgz" "$d"; rm -rf "$d"; done
  find old -name '*.md' -exec mv {} new/ \; && rm -rf old
  find old -type f | xargs -I{} mv {} new/; rm -rf old
  find old -type f | while read -r f; do mv "$f" new/; done; rm -rf old
  mkdir stage; mv docs/* stage/; tar cf docs.tar stage; rm -rf stage
  cp app/.env /tmp/env; rm -rf app; git clone url app; cp /tmp/env app/.env
  mv gallery/*.png gallery/saved/ && rm -rf gallery
  mkdir -p gallery/saved && mv gallery/*.png gallery/saved/ && rm -rf gallery
  tar czf data/all.tgz data && rm -rf data
  cd data && zip -r all.zip . && cd .. && rm -rf data
  jq . package.json > package.json
  jq . ./a/../package.json >| "$PWD/package.json"
  sudo sed s/a/b/ /etc/hosts > /etc/hosts
  cat f | sort | uniq > f
  set -o pipefail; grep -v x f | sort > f
  echo a > f; cat f | sort > f
  tr a b < f > f
  sort f | tee f
  sort f | sudo tee f > /dev/null
  { echo title; cat f; } > f
  echo title | cat - f > f
  while read -r line; do echo "$line"; done < f > f
  for f in *.json; do jq . "$f" > "$f"; done
  for f in *.csv; do tr a b < "$f" > "$f"; done
  for f in a/*.json b.json; do jq . "$f" > "$f"; done
  head -5 "$FILE" > "$FILE"
  find . -name '*.json' -exec sh -c 'jq . "$1" > "$1"' sh {} \;
  false || sort f > f
  prettier a.js > a.js
  perl -pe 's/a/b/' a.txt > a.txt
  sed -n -i 's/a/b/' notes.txt
  sed -ni.bak -e '/x/d' -e 's/p/q/g' notes.txt
  sed -i '' -n 's/a/b/' notes.txt
  sed --quiet --in-place "s/$A/b/" notes.txt
  perl -ni -e 's/a/b/' notes.txt
  perl -i -ne 's/a/b/' notes.txt
  for f in a.txt b.txt; do mv "$f" merged.txt; done
  for f in *.log; do cp "$f" all.log; done
  for f in *.log; do cp "$f" all.log; echo "copied $f"; done
  find . -name '*.txt' -exec mv {} all.txt \;
  find . -name '*.txt' | xargs -I{} mv {} all.txt
  find . -name '*.txt' | while read -r f; do mv "$f" all.txt; done
  mv a.txt c.txt && mv b.txt c.txt
  ls *.txt | xargs -I{} mv {} all.txt
  for f in a/*; do mv "$f" b/; done | tee log; rm -rf a
`);

const QUIET = lines(String.raw`
  mv scans/* archive/ && rm -rf scans
  mv scans/* archive/ || exit 1; rm -rf scans
  cp -r a b || { echo failed; exit 1; }; rm -rf a
  if cp -r a b; then rm -rf a; fi
  if [[ -n $X ]]; then mv a b; else rm -rf a; fi
  save() { cp -r a b; }; drop() { rm -rf a; }; case $1 in save) save;; drop) drop;; esac
  bash -ec 'cp -r a b; rm -rf a'
  set -o pipefail; tar cf - a | gzip > a.tgz && rm -rf a
  git mv a b || mv a b && rm -rf a
  cp -r a b; diff -r a b && rm -rf a
  tar czf a.tgz a; tar tzf a.tgz > /dev/null && rm -rf a
  cp -r a b; [ $? = 0 ] && rm -rf a
  cp -r a b; if [[ $? == 0 ]]; then rm -rf a; fi
  for f in a/*; do mv "$f" b/ || bad=1; done; [ -z "$bad" ] && rm -rf a
  for f in a/*; do mv "$f" b/ || exit; done; rm -rf a
  for d in runs/*; do tar czf "$d.tgz" "$d" && rm -rf "$d"; done
  find a -type f -exec mv -t b {} + && rm -rf a
  find a -type f -print0 | xargs -0 -I{} mv {} b/ && rm -rf a
  mv a/* b/; rmdir a
  mv a/* b/; find a -type d -empty -delete
  mv a/* b/; find a -type d -empty -exec rm -rf {} +
  cp a/README .; tar cf a.tar a && rm -rf a
  cp -r a b; rm -rf b
  cp -r a b; rm -rf ab
  rm -rf b; cp -r a b
  rsync -an a/ b/; rm -rf a
  rsync -a --exclude logs ./ host:app; rm -rf logs
  cp -r a b; rm -rf b/logs a/node_modules
  d=$(mktemp -d); tar -xf a.tar -C "$d"; cp "$d/README" .; rm -rf "$d"
  git clone url lib; cp lib/a.c .; rm -rf lib
  tar xf pkg.tgz; cp pkg/tool ~/bin/; rm -rf pkg
  unzip a.zip -d pkg; mv pkg/* .; rm -rf pkg
  mkdir stage; cp a b stage/; zip -r a.zip stage; rm -rf stage
  python gen.py --into site; cp -r site/* docs/; rm -rf site
  cp /tmp/work/a.txt .; rm -rf /tmp/work
  cp -r dist/* public/; rm -rf dist
  cp -r src src.bak; npm test; rm -rf src; mv src.bak src
  cp -r src src.bak; npm test; cp -r src.bak/. src; rm -rf src.bak
  mv conf conf.orig; mkdir conf; npm test; rm -rf conf; mv conf.orig conf
  tar czf a/x.tgz a/data && scp a/x.tgz host: && rm -rf a
  mv a/*.png a/.keep/ && rm -rf a/*
  ssh host 'cp -r a b; rm -rf a'
  jq . f > f.tmp && mv f.tmp f
  sort -o f f
  jq . f | sponge f
  sort f | tee -a f
  grep x f >> f
  echo f > f
  echo "$(cat f)" > f
  printf '%s\n' "$(sort f | uniq)" > f
  cat <<< "$(jq . f)" > f
  for f in *.csv; do tr a b <<< "$(< "$f")" > "$f"; done
  for f in *.csv; do tr a b < "$f" > "$f.new"; done
  for f in *.csv; do sed -i s/a/b/ "$f" < /dev/null > log; done
  for a in x/*; do for b in x/*; do tr a b < "$a" > "$b"; done; done
  for v in a b; do cp "/tmp/$v.ini" app.ini; sleep 5; tail dev.log; done
  for v in a b; do cp "/tmp/$v.ts" src/app.ts; cat src/*.ts | wc -l; done
  for f in *.ini; do mv "$f" app.ini; git commit -am "$f"; done
  cp test-results/a.png /tmp/; rm -rf test-results
  cp playwright-report/index.html /tmp/; rm -rf playwright-report
  text=$(cat f); echo "$text" | sort > f
  cat f | wc -l; echo a | sort > f
  ls f > f
  git show HEAD:f.txt > f.txt
  ssh host cat f.txt > f.txt
  docker exec web cat f.txt > f.txt
  git -C other diff f.txt > f.txt
  (cd a && cat f) > f
  { make; grep -c error log; } > log
  for a in x/*; do for b in x/*; do cat "$a" > "$b.out"; done; done
  cat /dev/null > /dev/null
  sed -n -i '/keep/p' f
  sed -n -i 's/a/b/gp' f
  sed -n 's/a/b/' f
  sed -in 's/a/b/' f
  sed -n -i "$SCRIPT" f
  perl -ni -e 'print unless /x/' f
  perl -ni -e 's/a/b/; print' f
  perl -pi -e 's/a/b/' f
  for f in *.txt; do mv "$f" archive; done
  for f in *.txt; do mv "$f" all.txt/; done
  for f in *.conf; do cp "$f" conf.d; done
  mkdir -p v1.x; for f in *.txt; do mv "$f" v1.x; done
  for f in *.txt; do mv "$f" "$f.md"; done
  for f in *.txt; do mv -n "$f" all.txt; done
  for f in *.txt; do mv --backup=numbered "$f" all.txt; done
  for f in *.ini; do cp "$f" app.ini; npm test; done
  for v in a b; do cp "/tmp/$v.ts" app.ts; git diff --stat; done
  for v in a b; do cp "/tmp/$v.ts" app.ts; git commit -am "$v"; done
  for f in a.ini b.ini; do cp "$f" app.ini; cat app.ini; done
  for f in a.ini b.ini; do [ -f "$f" ] && cp "$f" app.ini; done
  for f in *.ini; do cp "$f" app.ini; break; done
  for k in a b; do jq "del(.$k)" f.json > t.json && mv t.json f.json; done
  for d in */; do (cd "$d" && mv a.txt b.txt); done
  find . -name app.jar -exec cp {} app.jar \;
  find . -name '*.jar' -exec cp {} app.jar \; -quit
  mv a.txt c.txt || mv b.txt c.txt
  echo a > t; mv t f.txt; echo b > u; mv u f.txt
  cp a.ini app.ini; cp b.ini app.ini
  for f in *.jpg; do mv "$f" "$RANDOM.jpg"; done
  for d in a b; do cp -r "$d" site.v2; done
  ls -t *.txt | head -1 | xargs -I{} cp {} last.txt
  source lib.sh; cp -r a b || die "no copy"; rm -rf a
  trap 'exit 1' ERR; cp -r a b; rm -rf a
  cp -r a b & wait $! && rm -rf a
  curl -fsSL url | tar xz; mv tool/bin/tool ~/bin/; rm -rf tool
  rsync -a ./ host:app/; rm -rf .wrangler
`);

describe.for(["bash", "zsh"])("in %s", (shell) => {
  const options = { shell, platform: shell === "zsh" ? "darwin" : "linux" };
  test.for(REFUSED)("refuses %s", async (command) => expect(await verdictOf(DETECTOR, command, options)).toBe("deny"));
  test.for(QUIET)("passes %s", async (command) => expect(await verdictOf(DETECTOR, command, options)).toBe("allow"));
});

test("`set -e` stops the delete where the host lets it", async () => {
  expect(await verdictOf(DETECTOR, "set -e; cp -r a b; rm -rf a", { host: "codex" })).toBe("allow");
});

test("a project in a temporary or a build folder is no scratch folder", async () => {
  for (const cwd of ["/tmp/project", "/home/me/build/project"])
    expect(await verdictOf(DETECTOR, "cp -r a b; rm -rf a", { cwd })).toBe("deny");
});

test.for([
  ["archive", "file", "deny"],
  ["other", "file", "deny"],
  ["archive", "folder", "allow"],
  ["archive", "link", "allow"],
])("with only %s there, as a %s, moves onto `archive` get %s", async ([name, kind, verdict]) => {
  const ports = { listFolder: () => [{ name, kind }] };
  expect(await verdictOf(DETECTOR, 'for f in *.txt; do mv "$f" archive; done', { ports })).toBe(verdict);
});

test("finds the one fault in a script of a thousand lines", { timeout: 60_000 }, async () => {
  const steps = Array.from({ length: 1000 }, (_, n) => `cp -r in${n} to${n}${n === 700 ? ";" : " &&"} rm -rf in${n}`);
  const { findings } = await check(steps.join("\n"), { cwd: "/project" });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining("rm -rf in700")]);
});
