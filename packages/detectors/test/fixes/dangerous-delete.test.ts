// A delete after an empty value or a failed `cd`, and its fix, with the real programs in a sandbox.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { lines } from "../verdicts.js";
import { corrected, SHELLS } from "./harness.js";

const FILES = "mkdir -p /mnt/home/app; cd /mnt/home/app; echo mine > work";
/** Makes the variable, the substitution and the `cd` of each command lead to the folder `out`. */
const ALL_WELL = "mkdir out; touch out/old; echo out > name; export OUT=out";

/** Runs a command where only a folder in memory is writable, and lists the files that are left. */
function filesAfter(shell, setup, command) {
  const script = `${FILES}\n${setup}\nHOME=/mnt/home ${shell} -c "$0" > /dev/null 2>&1\nfind /mnt -type f | sort`;
  const jail = "--unshare-all --die-with-parent --cap-drop ALL --ro-bind / / --dev /dev --tmpfs /mnt".split(" ");
  const env = { PATH: process.env.PATH };
  const { stdout, stderr } = spawnSync("bwrap", [...jail, "sh", "-c", script, command], { encoding: "utf8", env });
  expect(stderr).toBe("");
  return stdout;
}

// Each takes the file `work` when nothing is set up. None of them reaches above the sandbox's home folder.
const COMMANDS = lines(String.raw`
  rm -rf ./"$OUT"/*
  rm -rf "$HOME/app/$OUT"/*
  rm -rf ~/app/$OUT
  d="./$OUT"; rm -rf "$d"/*
  for f in ./"$OUT"/*; do rm -rf "$f"; done
  find "./$OUT" -type f -delete
  empty() { rm -rf ./"$1"/*; }; empty "$OUT"
  bash -c 'rm -rf ./"$OUT"/*'
  cd "$OUT" && rm -rf *
  cd $OUT && rm -rf *
  rm -rf ./"$(cat name)"/*
  true && rm -rf ./"$(cat name)"/*
  set -u; d=$(cat name); rm -rf ./"$d"/*
  if [ -f name ]; then d=out; fi; rm -rf ./"$d"/*
  cd out; rm -rf *
  cd out; ls; rm -rf ./*; ls
  cd out && ls; rm -rf *
  pushd out; rm -f *; popd
  (cd out; find . -type f -delete)
`);

describe.for(SHELLS)("in %s", { timeout: 60_000 }, (shell) => {
  test.for(COMMANDS)("the fix of %s deletes only what was meant", async (command, context) => {
    needs(context, shell, "sandbox");
    const fixed = await corrected("dangerous-delete", command, {
      shell,
      cwd: "/mnt/home/app",
      env: { HOME: "/mnt/home" },
    });
    expect(filesAfter(shell, "", command)).toBe("");
    expect(filesAfter(shell, "", fixed), fixed).toBe("/mnt/home/app/work\n");
    for (const text of [command, fixed])
      expect(filesAfter(shell, ALL_WELL, text), text).toBe("/mnt/home/app/name\n/mnt/home/app/work\n");
  });
});
