import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { broadKill } from "../src/rules/broad-kill/broad-kill.js";
import { lines, verdictOf, verdicts as verdictsWith } from "./verdicts.js";

const verdicts = (name, options, deny, allow) =>
  verdictsWith(name, { detectors: [broadKill], ...options }, { deny: lines(deny), allow: lines(allow) });

verdicts(
  "by name",
  { env: { USER: "dev" } },
  `sudo killall -9 vite node 2>/dev/null || true
   killall -u dev
   pkill -u "$USER"
   pkill -U $(id -u) node
   pkill -f claude
   pkill -STOP claude
   stop() { pkill "$1"; }; stop node
   for name in vite node; do killall $name; done
   bash -c 'killall node'
   trap 'pkill node' EXIT
   killall5 -9
   taskkill //F //IM node.exe
   taskkill /im 'NODE*' /t`,
  `killall nodemon
   killall "$NAME"
   killall -o 1h node
   killall -i node
   killall -l
   killall --help node
   pkill zsh
   pkill -f 'node.*vite'
   pkill -f "node $SCRIPT"
   pkill -u deploy node
   pkill -u "$OWNER"
   pkill -o node
   pkill -F server.pid node
   pkill -t pts/3 bash
   pkill -WINCH bash
   sudo -u www-data killall node
   su deploy -c 'pkill node'
   unshare -rpf killall node
   ssh box killall node
   docker exec app pkill node
   docker run --rm image killall node
   kubectl exec pod -- kill -9 -1
   echo killall node
   taskkill /PID 4242 /F
   taskkill /IM node.exe /FI "WINDOWTITLE eq dev"
   taskkill /S box /IM node.exe
   taskkill.exe /F /IM node.exe`,
);

verdicts(
  "by PID",
  {},
  `kill -s KILL -1
   kill -- -1
   kill -9 $PPID
   pids=$(pgrep node); [ -n "$pids" ] && kill $pids
   pids=$(pgrep node); echo $pids | xargs kill
   pgrep node | xargs -r -I{} sudo kill -9 {}
   pgrep -af node | grep -v pgrep | cut -d' ' -f1 | xargs kill
   ps aux | awk '/node/ {print $2}' | xargs kill
   ps -ef | grep '[n]ode' | while read user pid rest; do echo "stopping $pid"; kill $pid; done
   ps -u "$USER" -o pid= | xargs kill`,
  `kill -1 4242
   kill -1
   kill -0 -1
   kill -9 -123
   kill -0 $PPID
   kill $$ %1
   trap 'kill 0' EXIT
   sh -c 'kill $PPID'
   pgrep node; kill 4242
   kill $(pgrep -c node)
   kill $(pidof -s node)
   kill $(pgrep node | tail -1)
   pgrep node | head -1 | xargs kill
   pgrep node | grep -v $PPID | xargs kill
   pgrep node | grep -v 4242 | xargs kill
   pgrep node | ssh box xargs kill
   ssh box pgrep node | xargs kill
   pids=$(pidof node); kill \${pids%% *}
   pids=($(pgrep node)); kill \${pids[0]}
   ps aux | grep node
   ps aux | grep node | grep -v claude | awk '{print $2}' | xargs kill
   ps aux | awk '$3 > 90 {print $2}' | xargs kill
   ps -u postgres -o pid= | xargs kill
   ps --ppid 4242 -o pid= | xargs kill
   for p in $(pgrep node); do if ps -p $p -o args= | grep -q vite; then kill $p; fi; done
   for p in $(pgrep node); do [[ $p == $PPID ]] || kill $p; done
   for p in $(pgrep node); do case $(readlink /proc/$p/cwd) in /project*) kill $p;; esac; done
   ps -eo pid,args | while read pid line; do case $line in *vite*) kill $pid;; esac; done
   pgrep node | xargs -n1 sh -c 'grep -q vite /proc/$0/cmdline && kill $0'`,
);

verdicts(
  "on macOS",
  { platform: "darwin", shell: "zsh" },
  `killall node
   killall -KILL zsh
   killall -m '^no'
   killall -c node
   pkill -a node
   ps aux | grep '[n]ode' | awk '{print $2}' | xargs kill`,
  `pkill node
   pkill -f claude
   pgrep node | xargs kill
   killall -s node
   killall -d node
   killall Finder Dock
   killall bash`,
);

test.for([
  ["claude", "pkill codex", "allow"],
  ["codex", "pkill code", "deny"],
  ["codex", "killall node", "deny"],
  ["gemini", "pkill gemini", "allow"],
  ["gemini", "pkill -f '[g]emini'", "deny"],
  ["copilot", "killall copilot", "allow"],
  ["copilot", "kill $(pidof copilot)", "deny"],
  ["opencode", "killall node", "allow"],
  ["opencode", "killall opencode", "deny"],
])("under %s, %s: %s", async ([host, command, verdict]) => {
  expect(await verdictOf("broad-kill", command, { host })).toBe(verdict);
});

test.for([
  ["pkill -f node", {}, "broad-kill"],
  ["ps aux | grep node | awk '{print $2}' | xargs kill", {}, "broad-kill"],
  ["pkill -f vite", {}, "self-matching-process"],
  ["pkill -f node", { "broad-kill": "off" }, "self-matching-process"],
])("one detector speaks of %s with %j", async ([command, detectors, expected]) => {
  const { findings } = await check(command, { config: { detectors } });
  expect(findings.map(({ detector }) => detector)).toEqual([expected]);
});
