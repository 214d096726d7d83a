import { showValue } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { readingOf } from "../../src/invocation.js";
import { LAUNCHERS } from "../../src/programs/launchers/index.js";
import { run, sketch } from "../support.js";
import { effectsShown, programsIn } from "./effect-table.js";

const TRAITS = ["replaces", "detached", "repeats", "remote", "noInput", "prints"];

/** What the first program starts, and how: "x a (replaces)". Then "gap", and "?" if it has the effect `unknown`. */
function started(source: string) {
  const { invocations } = run(source);
  const { actions } = readingOf(invocations[0]);
  const commands = invocations.filter(({ program }) => program === "x").map(({ argv }) => argv.map(sketch).join(" "));
  const launch = actions.find((action) => action.do === "start");
  const traits = TRAITS.filter((trait) => launch?.[trait]).join(" ");
  const has = (kind: string) => actions.some((action) => action.do === kind);
  return [commands.join("; "), traits && `(${traits})`, has("gap") && "gap", has("unknown") && "?"]
    .filter(Boolean)
    .join(" ");
}

const each = (starts: string, expected: string) => starts.split(", ").map((start) => [`${start} x a`, expected]);

const CASES = [
  ...each("env -u A B=1, genv -i, nice -5, ionice -c 3, taskset -c 0, chrt -f 5, chrt -i", "x a (replaces)"),
  ...each("prlimit -n9, nohup, setsid, stdbuf -oL, gstdbuf -o L, flock -F l, busybox, arch -arm64", "x a (replaces)"),
  ...each("xcrun --sdk macosx, doas -u u, gosu u, su-exec u, unshare -rn", "x a (replaces)"),
  ...each("timeout -k 1 5, gtimeout 5, caffeinate -t 5, flock -w 1 l, fakeroot, sudo -Eu u A=1", "x a"),
  ...each("runuser -u u --, nsenter -t 1 -n, cross-env A=1, cross-env-shell A=1, strace -fo t, ltrace -o t", "x a"),
  ...each("/usr/bin/time -v, gtime, chronic, strace -e trace=open, perf stat -e cycles", "x a (prints)"),
  ...each("script -q /dev/null, script -q --", "x a (prints)"),
  ...each("npx -y, npx --no-install -p p, npm exec --, npm -w w x, bunx --bun, bun x, pnpx, pnpm dlx", "x a ?"),
  ...each("pnpm -F w exec, yarn exec, yarn dlx -p p, composer exec, xvfb-run -a, rtk proxy", "x a ?"),
  ...each("uv run --with r, uv -q run --no-sync --, uvx --from p, uv tool run, pipx run --spec p", "x a ?"),
  ...each("pipenv run, pdm run, hatch run +py=3, pixi run -e e, mamba run -n e, micromamba run -p e", "x a ?"),
  ...each("nvm exec --silent 20, fnm exec --using=20, volta run --node 20, rustup run stable, devbox run --", "x a ?"),
  ...each("op run --, doppler run -p a --", "x a ?"),
  ...each("dotenv -e f --, dotenv -f f run --, conda run --live-stream -n e", "x a ?"),
  ...each("poetry run, bundle exec, mise x node@20 --, direnv exec ., asdf exec, pyenv exec", "x a (replaces) ?"),
  ...each("rbenv exec, nodenv exec, nix develop .#ci -c, nix shell nixpkgs#p --command", "x a (replaces) ?"),
  ...each("rtk, rtk test, perf record -g", "x a (prints) ?"),
  ...each("chroot /r, nsenter -t 1 -m", "x a (remote) ?"),
  ...each("ssh -p 22 h, ssh h -l u, ssh h --, docker exec -it c, docker compose -f f exec -T c", "x a (remote)"),
  ...each("podman container exec c, kubectl -n n exec p -c c --, ssh -n h", "x a (remote noInput)"),
  ...each("tmux new -d -s s, tmux neww -t s, tmux split-window -h, screen -dmS s", "x a (detached noInput) ?"),
  ...each("systemd-run --user", "x a (detached noInput) ?"),
  ...each("watch -n 1, watchexec -e ts --", "x a (repeats prints)"),
  ["unbuffer x a", "x a (noInput prints)"],
  ["conda run -n e x a", "x a (noInput prints) ?"],
  ["valgrind -q --tool=none x a", "x a (replaces prints) ?"],
  ["sudo -b x", "x (detached)"],
  ["su - u -c 'x a'", "x a"],
  ["flock l -c 'x a'", "x a"],
  ["npx -c 'x a'", "x a ?"],
  ...each("pnpm timeout 5, pnpm -s cross-env A=1, yarn cross-env A=1, yarn run dotenv --, bun run timeout 5", "x a ?"),
  ...each("python -m poetry run, python3 -m uv run", "x a ?"),
  ...each("pnpm watch, pnpm env, pnpm run timeout 5, yarn timeout 5, python poetry run", "?"),
  ["npx x@latest a", "x a ?"],
  ["npx @scope/x@1 a", "x a ?"],
  ["uvx x==1.0 a", "x a ?"],
  ["corepack pnpm@9 exec x a", "x a ?"],
  ["nix run nixpkgs#x -- -a", "x -a (replaces) ?"],
  ["nix-shell -p p --run 'x a'", "x a ?"],
  ["mise exec -c 'x a'", "x a (replaces) ?"],
  ["script -qec 'x a' /dev/null", "x a (prints)"],
  ["tmux new-session -d 'x a; x b'", "x a; x b (detached noInput) ?"],
  ["tmux run-shell 'x a'", "x a (noInput prints) ?"],
  ["hyperfine -p 'x p' 'x a'", "x p; x a (repeats noInput prints)"],
  ["at now <<< 'x a'", "x a (detached noInput) ?"],
  ["batch <<< 'x a'", "x a (detached noInput) ?"],
  ["entr -r x /_", "x <computed> (repeats noInput)"],
  ["xargs -n 2 x <<< 'a b c'", "x a b; x c (noInput)"],
  ["gxargs -I % x %.o <<< a", "x a.o (noInput)"],
  ["xargs -J % x % to <<< 'a b'", "x a b to (noInput)"],
  ["xargs x", "x <computed> (repeats noInput)"],
  ["parallel -j 2 x {}.o ::: a b", "x a.o; x b.o (noInput prints) ?"],
  ["parallel 'x {} && x 2' ::: 'a b'", "x a b; x 2 (noInput prints) ?"],
  ["parallel 'x {.} >/dev/null' ::: *.c", "x <computed> (repeats noInput prints) ?"],
  ["parallel ::: 'x a'", "x a (noInput prints) ?"],

  // They start nothing.
  ...each("sudo -l, ionice -p, taskset -p, xcrun -f, ssh -N h, timeout --help", ""),
  ...each("uv add, npm install, corepack prepare, rtk gain, dotenv set, parallel --dry-run, screen -r", "?"),
  ["tmux capture-pane -pt s", ""],

  // What they start is not known.
  ["timeout --new 5 x a", "x a gap ?"],
  ["tmux send-keys -t s 'x a' Enter", "gap"],
  ["tmux ls \\; new 'x a'", "gap"],
  ["tmux display -p '#(x a)'", "gap"],
  ["screen -S s -X stuff 'x a'", "gap"],
  ["hyperfine -L n 1,2 'x {n}'", "gap"],
  ["parallel < jobs", "gap ?"],
  ["parallel \"x '{}'\" ::: *.c", "gap ?"],
];

test.each(CASES)("%s starts %s", (source, expected) => {
  expect(started(source)).toBe(expected);
});

test("every launcher has a case", () => {
  expect(programsIn(CASES)).toEqual(expect.arrayContaining(Object.keys(LAUNCHERS)));
});

test.each([
  ["env -C d x", "/p/d"],
  ["uv --directory d run x", "/p/d"],
  ["pnpm -C d exec x", "/p/d"],
  ["pnpm -C d git status", "/p/d"],
  ["mise -C d exec -- x", "/p/d"],
  ["tmux new -d -c /d x", "/d"],
  ["direnv exec d x", "/p"],
  ["pnpm -r exec x", undefined],
  ["npx -w w x", undefined],
])("%s runs in %s", (source, directory) => {
  const { cwd } = run(source).invocations.at(-1);
  expect(cwd.known ? showValue(cwd) : undefined).toBe(directory);
});

test.each([
  ["/usr/bin/time -o t true", "write t"],
  ["flock l true", "write l"],
  ["flock 9", ""],
  ["script -qc true", "write typescript"],
  ["strace -o t true", "write t"],
  ["hyperfine --export-json j true", "write j"],
  ["ssh -i k h true", "read k, network, write /h/.ssh/known_hosts"],
  ["ssh -N -o ProxyCommand=c h", "network, write /h/.ssh/known_hosts, unknown"],
])("%s has the effects %s", (source, expected) => {
  expect(effectsShown(source)).toBe(expected);
});
