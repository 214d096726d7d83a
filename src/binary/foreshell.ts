#!/usr/bin/env node
// dist/foreshell.cjs: picks one of the two bundles beside it. It is compiled afresh on every run, so it stays tiny.
import { launchHook } from "@foreshell/hook-cli/internal";

const [command, ...words] = process.argv.slice(2);
if (command === "hook" && !words.includes("--help") && !words.includes("-h")) {
  // Any status but 0 makes some hosts refuse every command.
  launchHook(__dirname, require, words).catch((error: unknown) =>
    console.error(`foreshell: could not start (${String(error)}); allowing the command`),
  );
} else {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  require(`${__dirname}/cli.cjs`);
}
