import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines, verdictOf } from "./verdicts.js";

const judge = (command, options?) => verdictOf("foreground-wait", command, options);

describe("servers and followers", () => {
  test.for(
    lines(`tail -f server.log
    tail -fn 20 server.log | grep ERROR
    cd web && PORT=3001 pnpm dev
    npm install && npm run dev
    nohup npm start > out.log 2>&1
    npx vite --port 4000
    python3 -m http.server 8000
    uv run uvicorn app:api --reload
    kubectl logs -f deploy/api
    docker compose up
    ssh web journalctl -fu nginx
    tsc --watch
    ping example.com`),
  )("%s holds up a call that waits for it", async (command) => {
    for (const host of ["claude", "gemini", "opencode"]) expect(await judge(command, { host })).toBe("warn");
    expect(await judge(command, { timeLimit: 600 })).toBe("warn");
    for (const options of [{ background: true }, { host: "codex" }, { host: "cursor" }, { timeLimit: 10 }])
      expect(await judge(command, options)).toBe("allow");
  });

  test.for(
    lines(`npm run dev &
    (cd web && npm run dev > dev.log 2>&1 &) ; sleep 3; curl localhost:3000
    timeout 20 npm run dev
    tmux new -d -s web 'npm run dev'
    docker compose up -d
    kubectl logs -f job/migrate
    docker run -d node npm start
    tail -f build.log | grep -m1 Ready
    tail -f build.log | grep ERROR | head -3
    tail -f build.log | while read -r line; do test "$line" = done && break; done
    grep -q Ready <(tail -f build.log)
    tail -f --pid=$PID build.log
    make 2>&1 | tail -f
    echo 3 | npm start
    npm run dev -- --help
    npm start -- --help
    npm run build:dev
    ping -c 3 example.com`),
  )("%s ends, or is not waited for", async (command) => expect(await judge(command)).toBe("allow"));

  test.for([
    ["cd a && tail -f -n 5 x.log | grep ERROR", "cd a && tail -n 5 x.log | grep ERROR"],
    ["docker compose -f dev.yml logs -f api", "docker compose -f dev.yml logs api"],
    ["npx tsc --watch", "npx tsc"],
    ["npm run dev", undefined],
    ["ssh -N -L 80:a:80 web", undefined],
  ])("the fix for %s offers %s", async ([command, offered]) => {
    const [{ fix }] = (await check(command)).findings;
    expect(commandsIn(fix)[0]).toBe(offered);
  });

  test("one finding names the step that is held up", async () => {
    const { findings } = await check("npm run dev; curl localhost:3000; tail -f x");
    expect(findings).toMatchObject([{ message: expect.stringContaining("`curl localhost:3000` would not start") }]);
  });
});

describe("editors", () => {
  test.for([
    ["vim notes.md", "warn"],
    ["sudo nano /etc/hosts", "warn"],
    ["crontab -e", "warn"],
    ["kubectl edit deploy/api", "warn"],
    ["git commit", "allow"],
    ["vim -es -c wq a; vim +wq a; echo :q | vi a; emacs --batch a; vim --version", "allow"],
    ["crontab -l; EDITOR=./edit.sh crontab -e", "allow"],
  ])("on Claude Code, %s: %s", async ([command, verdict]) => expect(await judge(command)).toBe(verdict));

  test("git's editor is no matter where it does nothing, or the command chooses it", async () => {
    const ports = { query: ({ argv }) => ({ status: 0, stdout: argv.includes("var") ? "true\n" : "", stderr: "" }) };
    expect(await judge("git commit", { host: "codex", ports })).toBe("allow");
    expect(await judge("git commit $FLAGS; export GIT_EDITOR=:; git commit", { host: "codex" })).toBe("allow");
  });

  const CONFLICT = "git checkout -qb other HEAD~; echo 3 >a; git commit -qam Third";
  const STATES = {
    staged: "echo 3 >a; git add a",
    clean: "git branch other HEAD~; git checkout -q other; echo 1 >b; git add b; git commit -qm Third",
    merging: `${CONFLICT}; git merge main; git add a`,
    rebasing: `${CONFLICT}; git rebase main; git add a`,
    picking: `${CONFLICT}; git cherry-pick main; git add a`,
  };
  const COMMITS = ["", "-m x", "-em x", "--amend", "--amend --no-edit", "-C HEAD", "-c HEAD", "--fixup HEAD"];
  const OTHERS = ["--fixup amend:HEAD", "--squash HEAD", "--squash HEAD -m x", "--dry-run", "-F a"];
  const IN_CLEAN = `merge main, merge -e main, revert HEAD, revert -e HEAD, cherry-pick main, rebase main, rebase -i main
    rebase -i --autosquash main, -c sequence.editor=: rebase -i main, tag v1, tag -a v1, tag -am x v1, config -e`;

  test.for([
    ...[...COMMITS, ...OTHERS].map((options) => ["staged", `git commit ${options}`]),
    ...IN_CLEAN.split(/,\s*|\n\s*/).map((words) => ["clean", `git ${words}`]),
    ["merging", "git merge --continue"],
    ["rebasing", "git rebase --continue"],
    ["rebasing", "git -c core.editor=true rebase --continue"],
    ["picking", "git cherry-pick --continue"],
  ])("%s: real git agrees on %s, and a fix opens none", async ([state, command], context) => {
    needs(context, "git", "bash");
    const root = mkdtempSync(join(tmpdir(), "foreshell-editor-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    writeFileSync(
      join(root, ".gitconfig"),
      '[user]\nname=a\nemail=a@example.com\n[core]\neditor="touch ../opened #"\n',
    );
    const setup = "git init -qb main .; for n in 1 2; do echo $n >a; git add a; git commit -qm $n; done";
    const run = (script) => {
      rmSync(join(root, "opened"), { force: true });
      const cwd = mkdtempSync(join(root, "tree-"));
      const env = { PATH: process.env.PATH, HOME: root };
      const { status } = spawnSync("bash", ["-c", `${setup}; ${STATES[state]}; ${script}`], { cwd, env });
      return { status, opened: existsSync(join(root, "opened")) };
    };
    const [finding] = (await check(command, { host: "codex" })).findings;
    expect(finding?.kind === "editor").toBe(run(command).opened);
    for (const fixed of commandsIn(finding?.fix ?? "")) expect(run(fixed)).toEqual({ status: 0, opened: false });
  });
});
