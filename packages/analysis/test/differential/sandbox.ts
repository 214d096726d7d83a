// Runs a generated program in a real shell, in a temporary folder, with only stubs and harmless tools on PATH.
import { quote } from "@foreshell/lexer";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const TOOLS = "cat cp mv rm tee sed env timeout nice xargs mktemp seq basename dirname".split(" ");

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
  printf Z
} >"$RECORDS/$$"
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
  complete?: true;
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
    else if (field[0] === "Z") run.complete = true;
    else if (field[0] === "I") run.stdin = value;
  }
  return run;
}

/** A program to run. Bit n of `answers` is the status of the grep with tag n, and of `failures` that of any other stub. */
export interface Trial {
  source: string;
  answers: number;
  failures: number;
}

/** Lays out the folders of one trial. */
function prepare(tree: string) {
  const cwd = join(tree, "d/d");
  const folders = [dirname(cwd), cwd, join(cwd, "d"), join(cwd, "d/d")];
  const disk = new Map(
    folders.flatMap((folder, index) => ["f", "g"].map((name) => [join(folder, name), `${name} on disk ${index}\n`])),
  );
  mkdirSync(folders.at(-1), { recursive: true });
  mkdirSync(join(tree, "records"));
  for (const [path, text] of disk) writeFileSync(path, text);
  return { tree, cwd, disk };
}

export function createSandbox(shell: "bash" | "zsh") {
  // Files in memory are several times cheaper. The stubs stay on disk, since memory may be mounted `noexec`.
  const bin = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-")));
  const root = realpathSync(mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "foreshell-")));
  for (const tool of [shell, ...TOOLS])
    symlinkSync(execFileSync("sh", ["-c", `command -v ${tool}`], { encoding: "utf8" }).trim(), join(bin, tool));
  for (const stub of ["jq", "grep", "mangle"]) writeFileSync(join(bin, stub), STUB, { mode: 0o755 });
  const start = shell === "zsh" ? "zsh -f" : "bash --norc";

  return {
    /** One small shell starts all the trials, because a start from Node costs more than most of them. */
    run(trials: Trial[]) {
      const places = trials.map((_, index) => prepare(join(root, String(index))));
      const lines = trials.map(({ source, answers, failures }, index) => {
        const { tree, cwd } = places[index];
        const variables = {
          HOME: cwd,
          OUT: join(cwd, "d"),
          TMPDIR: tree,
          TMPPREFIX: join(tree, "zsh"),
          RECORDS: join(tree, "records"),
          ANSWERS: answers,
          FAILURES: failures,
        };
        const assignments = Object.entries(variables).map(([name, value]) => `${name}=${quote(String(value))}`);
        const errors = quote(join(tree, "errors"));
        return `cd ${quote(cwd)} && unset OLDPWD && ${assignments.join(" ")} timeout -s KILL 10 ${start} -c ${quote(source)} 2>${errors}; [ $? -le 128 ] || echo killed >>${errors}`;
      });
      // A loop that appends a file to itself can grow past any patience.
      writeFileSync(join(root, "all"), ["ulimit -f 2048", ...lines].join("\n"));
      const { error } = spawnSync("/bin/sh", [join(root, "all")], {
        env: { PATH: bin, LC_ALL: "C.UTF-8" },
        stdio: "ignore",
        timeout: 600_000,
      });
      if (error) throw error;
      return places.map(({ tree, cwd, disk }) => {
        const records = join(tree, "records");
        const runs = readdirSync(records).map((name) => readRecord(join(records, name)));
        // A message on stderr means that a command which acts has failed.
        const succeeded = statSync(join(tree, "errors")).size === 0;
        rmSync(tree, { recursive: true, force: true, maxRetries: 3 });
        // A stub that is still running when its shell ends has recorded nothing yet.
        return {
          runs: runs.filter(({ complete }) => complete),
          succeeded,
          disk,
          options: { cwd, env: { HOME: cwd }, shell },
        };
      });
    },
    remove() {
      for (const folder of [bin, root]) rmSync(folder, { recursive: true, force: true });
    },
  };
}
