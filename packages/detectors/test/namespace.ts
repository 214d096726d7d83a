import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// The driver is PID 1, which every search can see too. A shell started under the name "§" with its script on stdin has
// a command line of that one character.
const DRIVER = `
for ((n = 0; n < COUNT; n++)); do
  IFS= read -rd '' command < "$n.in"
  $RUNNER -c "$command" > "$n.out" 2> /dev/null < /dev/null &
  shell=$!
  wait $shell
  echo "$shell $?" > "$n.end"
done 2> /dev/null
`;

/** Runs each command as `bash -c`, as an agent does, in a PID namespace where there is nothing else to find. */
export function runAlone(commands: string[], runner = "bash --norc") {
  const folder = mkdtempSync(join(tmpdir(), "foreshell-"));
  try {
    commands.forEach((command, n) => writeFileSync(join(folder, `${n}.in`), command));
    const namespace = ["--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc"];
    const { status, stderr } = spawnSync("unshare", [...namespace, "bash", "--norc", "-c", "exec -a § bash"], {
      cwd: folder,
      input: DRIVER,
      env: { PATH: process.env.PATH, LC_ALL: "C.UTF-8", RUNNER: runner, COUNT: String(commands.length) },
      timeout: 240_000,
      killSignal: "SIGKILL",
    });
    if (status !== 0) throw new Error(`the namespace failed: ${stderr}`);
    return commands.map((_, n) => {
      const [shell, exit] = readFileSync(join(folder, `${n}.end`), "utf8")
        .trim()
        .split(" ");
      const output = readFileSync(join(folder, `${n}.out`), "utf8");
      return { output, status: Number(exit), listsShell: output.split(/[\s,]+/).includes(shell) };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
