import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { builtinDetectors, check, checkTurn } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { ownPorts, ports } from "./world.js";

/** Each fenced `sh` block under the heading is one command. */
function blocksUnder(page: string, heading: string) {
  const section = page.split(/^## /m).find((part) => part.startsWith(`${heading}\n`)) ?? "";
  return [...section.matchAll(/^```sh\n(.*?)\n```$/gms)].map((match) => match[1]);
}

const options = { "shared-tree-git": { trees: ["shared"] }, "worktree-root": { roots: ["/project/trees"] } };

describe.for(builtinDetectors)("$id", (detector) => {
  const page = readFileSync(new URL(`../../../docs/detectors/${detector.id}.md`, import.meta.url), "utf8");
  const bad = blocksUnder(page, "Fires on");
  const good = blocksUnder(page, "Stays quiet on");
  const config = { detectors: { ...options, [detector.id]: { severity: "deny", ...options[detector.id] } } };
  const given = { detectors: [detector], config, cwd: "/project", ports: { ...ports, ...ownPorts[detector.id] } };
  const judge = async (command) => ({
    ...(await check(command, given)),
    ...(detector.checkTurn && (await checkTurn([{ command, status: 0, output: "" }], given))),
  });

  test("its page has every part, every option and its examples", () => {
    for (const part of ["Why", "Fires on", "Stays quiet on", "Options", "Exceptions"])
      expect(page).toContain(`\n## ${part}\n`);
    for (const option of Object.keys(detector.defaults ?? {})) expect(page).toContain(`\`${option}\``);
    expect(bad).toEqual(expect.arrayContaining([...detector.examples.bad]));
    expect(good).toEqual(expect.arrayContaining([...detector.examples.good]));
    expect(Math.min(detector.examples.bad.length, detector.examples.good.length)).toBeGreaterThan(0);
  });

  test.for(bad)("fires on %s, and no detector objects to the fix", async (command) => {
    const { findings, crashes } = await judge(command);
    expect(crashes).toEqual([]);
    expect(findings).not.toEqual([]);
    for (const line of findings.flatMap(({ fix }) => commandsIn(fix))) {
      // A wait is meant to be made a background call.
      const background = ["foreground-wait", "self-matching-process"].includes(detector.id);
      const surroundings = {
        cwd: "/project",
        background: false,
        config: { detectors: options },
        ports: { locatePath: ports.locatePath },
      };
      expect(
        await check(line, detector.id in options ? surroundings : { cwd: "/project", background }),
        line,
      ).toMatchObject({ findings: [], gaps: [] });
    }
  });

  test.for(good)("stays quiet on %s", async (command) => {
    expect(await judge(command)).toMatchObject({
      verdict: "allow",
      findings: [],
      gaps: [],
      crashes: [],
      undecided: [],
    });
  });
});
