#!/usr/bin/env node
// dist/foreshell.cjs: picks one of the two bundles beside it. It is compiled afresh on every run, so it stays tiny.
import { launchExplain, launchHook } from "@foreshell/hook-cli/internal";

const [command, ...words] = process.argv.slice(2);
const asksForHelp = words.includes("--help") || words.includes("-h");
if (command === "hook" && !asksForHelp) {
  // Any status but 0 makes some hosts refuse every command.
  launchHook(__dirname, require, words).catch((error: unknown) =>
    console.error(`foreshell: could not start (${String(error)}); allowing the command`),
  );
} else if (command === "explain" && words.includes("--json") && !asksForHelp) {
  launchExplain(__dirname, require, words).catch((error: unknown) => {
    console.error(`foreshell explain: could not start (${String(error)})`);
    process.exitCode = 2;
  });
} else {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  require(`${__dirname}/cli.cjs`);
}
