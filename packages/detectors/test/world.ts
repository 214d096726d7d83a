// The machine that the detectors' examples and pages assume.
import { posix } from "node:path";

/** What git says in a checkout whose src/app.py is edited. */
function answerInEdited(argv: string[]) {
  const [old, mode] = ["1".repeat(40), "100644"];
  if (argv.includes("status")) return `1 .M N... ${mode} ${mode} ${mode} ${old} ${old} src/app.py\0`;
  if (argv.includes("ls-files")) return "src/app.py\0";
  return argv.includes("rev-parse") ? old : "";
}

export const ports = {
  readFile: () => undefined,
  locatePath: (path) => {
    const realPath = posix.resolve(path);
    return { realPath, exists: true, checkout: /^\/project\/(?:shared|mine|app|edited)(?=\/|$)/.exec(realPath)?.[0] };
  },
  query: ({ argv, cwd }) => {
    const pullRequest = JSON.stringify({ body: "Draft.\n\nEvidence-Source: run 81" });
    return { status: 0, stdout: cwd?.startsWith("/project/edited") ? answerInEdited(argv) : pullRequest, stderr: "" };
  },
};
const THREE_ENTRIES = "On main: third\0On main: second\0On main: first\0";
export const ownPorts = {
  "unpaired-stash": {
    query: ({ argv }) => ({ status: 0, stdout: argv.includes("stash") ? THREE_ENTRIES : "", stderr: "" }),
  },
};
