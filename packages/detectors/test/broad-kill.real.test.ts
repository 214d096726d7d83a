import { expect, test } from "vitest";
import { needs, needsOnPath } from "../../../test/support/programs.js";
import { check } from "../src/index.js";
import { broadKill } from "../src/rules/broad-kill/broad-kill.js";
import { runAlone } from "./namespace.js";
import { lines } from "./verdicts.js";

// The stand-in agent is a copy of bash that is called codex. As a host does, it gives the command a session of its own.
// The command reaches its shell in a variable, so that only names can match. "spared" needs both to live.
const underAgent = (command) => `[[ -e codex ]] || cp "$BASH" codex
export COMMAND='${command.replaceAll("'", "'\\''")}'
cat > agent <<'END'
setsid -w bash -c 'eval "$COMMAND"; exit 42' > /dev/null
[[ $? == 42 ]] && echo spared
END
exec ./codex agent`;

const COMMANDS = lines(`
  killall codex
  killall code
  killall -9 vite codex
  killall -s KILL bash
  killall -0 codex
  killall CODEX
  killall -I CODEX
  killall -r '^cod'
  killall -u "$(whoami)"
  killall -o 1h codex
  pkill code
  pkill -x code
  pkill -x codex
  pkill -i CODEX
  pkill 'vite|codex'
  pkill -f '[c]odex'
  pkill -f 'codex serve'
  pkill --inverse vite
  pkill -u "$(id -u)"
  pkill -u nobody codex
  pkill -P $$ codex
  pkill -A codex
  pkill -CONT codex
  pkill --signal 0 codex
  pkill sh
  kill $(pgrep codex)
  kill -0 $(pgrep codex)
  kill $(pidof codex)
  kill $(pidof code)
  kill $(ps -C codex -o pid=)
  pgrep codex | xargs kill
  pgrep -l codex | grep vite | cut -d' ' -f1 | xargs -r kill
  ps -e | grep codex | awk '{print $1}' | xargs kill
  ps aux | grep '[c]odex' | awk '{print $2}' | xargs kill
  ps aux | grep '[c]odex' | grep vite | awk '{print $2}' | xargs -r kill
  for p in $(pgrep codex); do kill $p; done
  for p in $(pgrep codex); do grep -q vite /proc/$p/cmdline && kill $p; done
  pgrep codex | while read p; do kill $p; done
  kill -9 -1
  kill -s KILL -1
  kill -1
  kill $PPID
  killall5 -9
  trap : TERM; kill 0
  sleep 9 & PID=$!; kill "$PID"`);

test(
  "it refuses exactly the commands that kill a stand-in agent or its shell",
  { timeout: 120_000 },
  async (context) => {
    needs(context, "bash", "pid-namespace");
    needsOnPath(context, "pkill", "killall", "killall5", "pidof", "setsid");
    const real = runAlone(COMMANDS.map(underAgent)).map(({ output }) => (output === "spared\n" ? "allow" : "deny"));
    const said = await Promise.all(
      COMMANDS.map((command) => check(command, { detectors: [broadKill], host: "codex" })),
    );
    expect(COMMANDS.map((command, at) => `${said[at].verdict}: ${command}`)).toEqual(
      COMMANDS.map((command, at) => `${real[at]}: ${command}`),
    );
  },
);
