// Runs a generated program in real bash, in a temporary folder, with only stubs and harmless tools on PATH.
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const TOOLS = "bash cat cp mv rm tee sed env timeout nice xargs mktemp seq basename dirname".split(" ");

// The stubs take the names of programs that the analysis knows: jq only reads, grep asks, and mangle is unknown.
// A record is NUL-separated fields, each starting with a letter that says what it is.
const STUB = `#!/bin/sh
slurp() { text=; while IFS= read -r line; do text="$text$line
"; done; text="$text$line"; }
{
  printf 'T%s\\0D%s\\0Ea%s\\0Eb%s\\0' "$1" "$PWD" "$a" "$b"
  for word; do
    printf 'A%s\\0' "$word"
    if [ -f "$word" ]; then slurp <"$word"; printf 'F%s\\0' "$text"; fi
  done
  if [ "$2" = -s ]; then slurp; printf 'I%s\\0' "$text"; fi
} >"$RECORDS/$$"
echo $$ >>"$RECORDS/order"
echo "output of $1"
case $0 in *mangle) echo mangled >"$2" ;; esac
case $0 in *grep) mask=$ANSWERS ;; *) mask=$FAILURES ;; esac
exit $((mask >> \${1#t} % 30 & 1))
`;

export interface Run {
  tag: string;
  cwd: string;
  argv: string[];
  env: Record<string, string>;
  /** The text of each argument that names a file, by its place in argv. */
  files: Map<number, string>;
  stdin?: string;
}

function readRecord(path: string): Run {
  const run: Run = { tag: "", cwd: "", argv: [], env: {}, files: new Map() };
  for (const field of readFileSync(path, "utf8").split("\0")) {
    const value = field.slice(1);
    if (field[0] === "T") run.tag = value;
    else if (field[0] === "D") run.cwd = value;
    else if (field[0] === "E") run.env[value[0]] = value.slice(1);
    else if (field[0] === "A") run.argv.push(value);
    else if (field[0] === "F") run.files.set(run.argv.length, value);
    else if (field[0] === "I") run.stdin = value;
  }
  return run;
}

export function createSandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-")));
  const bin = join(root, "bin");
  const tree = join(root, "tree");
  const records = join(tree, "records");
  mkdirSync(bin);
  for (const tool of TOOLS)
    symlinkSync(execFileSync("sh", ["-c", `command -v ${tool}`], { encoding: "utf8" }).trim(), join(bin, tool));
  for (const stub of ["jq", "grep", "mangle"]) writeFileSync(join(bin, stub), STUB, { mode: 0o755 });
  const cwd = join(tree, "d/d");
  const start = [dirname(cwd), cwd, join(cwd, "d"), join(cwd, "d/d")];
  const disk = new Map(
    start.flatMap((folder, index) => ["f", "g"].map((name) => [join(folder, name), `${name} on disk ${index}\n`])),
  );
  const known = { HOME: cwd };

  return {
    options: { cwd, env: known },
    disk,
    /** Bit n of `answers` is the status of the grep with tag n, and of `failures` that of any other stub. */
    run(source: string, answers: number, failures: number) {
      rmSync(tree, { recursive: true, force: true });
      mkdirSync(start.at(-1), { recursive: true });
      mkdirSync(records);
      for (const [path, text] of disk) writeFileSync(path, text);
      const masks = { ANSWERS: String(answers), FAILURES: String(failures) };
      const env = {
        ...known,
        ...masks,
        PATH: bin,
        RECORDS: records,
        TMPDIR: tree,
        OUT: join(cwd, "d"),
        LC_ALL: "C.UTF-8",
      };
      const { stderr, error } = spawnSync(join(bin, "bash"), ["--norc", "-c", source], {
        cwd,
        env,
        stdio: ["ignore", "ignore", "pipe"],
        timeout: 20_000,
      });
      // A loop that appends a file to itself can grow past any patience.
      if (error?.code === "ETIMEDOUT") return { runs: [], succeeded: false };
      if (error) throw error;
      const order = join(records, "order");
      const ids = existsSync(order) ? readFileSync(order, "utf8").trim().split("\n") : [];
      // A message on stderr means that a command which acts has failed.
      return { runs: ids.map((id) => readRecord(join(records, id))), succeeded: stderr.length === 0 };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
