// dist/cli.cjs: every command, with everything that any of them needs.
import { runCommandLine } from "@foreshell/hook-cli";

// Output is written synchronously, so nothing is lost by not waiting for a timer that a plugin left behind.
void runCommandLine(process.argv.slice(2), { "test-hook": () => import("@foreshell/testing/internal") }).then(
  process.exit,
);
