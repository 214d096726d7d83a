import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { analyze } from "../src/index.js";

function roundsOf(source) {
  const marker = analyze(source).invocations.find(({ program }) => program === "echo");
  return marker.via.find(({ kind }) => kind === "loop").loop.rounds;
}

test.for([
  "for ((i=0;i<10;i++)); do echo; done",
  "for (( i = 1; i <= 10; i += 3 )); do echo; continue; done",
  "max=4; for ((i=max; i>0; --i)); do echo; done",
  "max=4; for ((i=0; i!=$max; i=i+2)); do echo; done",
  "for ((i=0;;i++)); do echo; ((i >= 3)) && break; done",
  "i=0; while [ $i -lt 5 ]; do echo; i=$((i+1)); done",
  'i=1 max=6; while test "$i" -le "${max}" && true; do let i++; echo; done',
  'i=0; until test -e /none || [[ $i -ge 7 ]]; do echo; i="$(( $i + 2 ))"; done',
  "n=5; while ((n--)); do echo; done",
  "n=0; while [ $((++n)) -lt 4 ]; do echo; done",
  "n=0; while :; do echo; ((++n > 3)) && break; done",
  "n=0; while :; do echo; ((n++)); if [ $n -eq 3 ]; then true; exit 0; fi; done",
  "n=0; while :; do echo; [ $n -lt 3 ] || { true; break; }; ((n+=1)); done",
])("%s makes as many rounds as in bash", (source) => {
  expect(roundsOf(source)).toBe(execFileSync("bash", ["-c", `${source}; true`]).length);
});

test.for([
  "for ((i=0;i<$N;i++)); do echo; done",
  "for ((i=0;i<5;i--)); do echo; done",
  "for ((i=0;i!=5;i+=2)); do echo; done",
  "for ((i=0;i<5;i++)); do echo; ready || i=0; done",
  "for ((i=0;i<5;i++)); do echo; for i in 1 2; do :; done; done",
  "n=5; for ((i=0;i<n;i++)); do echo; ((n++)); done",
  "while [ $i -lt 5 ]; do echo; i=$((i+1)); done",
  "i=0; while [ $i -lt 5 ]; do echo; done",
  "i=0; while [ $i -lt 5 ]; do echo; i=$i+1; done",
  "i=0; while [ $i -lt 5 ]; do echo; ready && ((i++)); done",
  "i=0; while [ $i -lt 5 ]; do echo; (i=$((i+1))); done",
  "i=0; while [ $i -lt 5 ]; do echo; ready || continue; ((i++)); done",
  "i=0; while [ $i -lt 5 ]; do echo; read i; ((i++)); done",
  "i=0; while [ $i -lt 5 ] || busy; do echo; ((i++)); done",
])("%s has no known number of rounds", (source) => expect(roundsOf(source)).toBeUndefined());
