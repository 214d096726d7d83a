// The platform fixes of wrong-usage, with GNU's real programs. No test here runs those of macOS.
import { beforeEach, describe, expect, test } from "vitest";
import { needsOnPath } from "../../../../test/support/programs.js";
import { check } from "../../src/index.js";
import { commandsIn } from "../../src/shared/wording.js";
import { run } from "./harness.js";

const files = { f: "a v12\tb\r\nkey=x_1 (y)\nv3.4\n" };
const world = { files, stubs: {}, tools: "sed stat date du find perl tac base64 xargs timeout sleep test".split(" ") };
const findProgram = ({ name }) => (/timeout|tac/.test(name) ? undefined : `/usr/bin/${name}`);

async function fixOf(command: string, platform: string) {
  const { findings } = await check(command, { cwd: "/project", platform, ports: { findProgram } });
  return findings.find(({ kind }) => kind?.startsWith("platform")).fix;
}

function outcome(command: string) {
  const { status, stdout, files } = run("bash", command, world);
  return { status, stdout, files };
}

describe("with GNU's programs", () => {
  beforeEach((context) => needsOnPath(context, "tac", "timeout", "perl"));

  test.for([
    "cat -A f",
    "cat -nA f",
    "cat --number f",
    String.raw`grep -oP 'v\d+(\.\d)?' f`,
    String.raw`grep -nP '\w+=\S+\s\(' f`,
    "head -n -1 f",
    "cat f | head -n-1",
    "du --max-depth=0 --all .",
    "find -name f",
    "sed --quiet 2p f",
    "tac f",
  ])("the correction for macOS does the same: %s", async (command) => {
    const [corrected] = commandsIn(await fixOf(command, "darwin"));
    expect(outcome(corrected)).toEqual({ ...outcome(command), status: 0 });
  });

  test.for([
    ["sed -i '' 1,2d f && cat f", "v3.4\n"],
    ["sed -i .bak 1,2d f && cat f f.bak", `v3.4\n${files.f}`],
    ["stat -f '%z %N' f", `${files.f.length} f\n`],
    ["date -u -r 1700000000 +%F", "2023-11-14\n"],
    ["a=$(date -v-1H +%s) && echo $((($(date +%s) - a) / 60))", "60\n"],
    ["echo YQ== | base64 -D", "a"],
  ])("it fails on Linux, and the correction works: %s", async ([command, stdout]) => {
    expect(outcome(command).status).not.toBe(0);
    expect(outcome(commandsIn(await fixOf(command, "linux"))[0])).toMatchObject({ status: 0, stdout });
  });

  // The command, how the spelling in its advice starts, and how that is filled in.
  test.for<[string, string, (spelling: string) => string]>([
    [String.raw`grep -oP 'key=\K\w+' f`, "perl", (text) => `${text.replace("PATTERN", "key=\\K\\w+")} f`],
    ["head -n -2 f", "perl", (text) => `${text.replace("N", "2")} f`],
    ["head -c -2 f", "perl", (text) => `${text.replace("N", "2")} f`],
    ["stat -c %s f", "stat", (text) => text.replaceAll("FILE", "f")],
    ["base64 f", "base64", (text) => text.replace("FILE", "f")],
    ["find f -readable", "-exec", (text) => `find f ${text} -print`],
    [String.raw`cat f | xargs -d '\n' -n1 echo`, "tr", (text) => `cat f | ${text} -n1 echo`],
    [
      "timeout 1 sh -c 'sleep 9; echo late'",
      "perl",
      (text) => text.replace("SECONDS COMMAND", "1 sh -c 'sleep 9; echo late'"),
    ],
    ["timeout 9 sh -c 'exit 3'", "perl", (text) => text.replace("SECONDS COMMAND", "9 sh -c 'exit 3'")],
  ])("the spelling for both does the same: %s", async ([command, start, fill]) => {
    const spelling = (await fixOf(command, "darwin")).split("`").find((text) => text.startsWith(`${start} `));
    expect(outcome(fill(spelling))).toEqual(outcome(command));
  });
});
