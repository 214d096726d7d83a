import { defineDetector, readGit } from "@foreshell/detectors";
import { expect, test } from "vitest";
import { testDetector } from "../src/index.js";

const report = { message: "A forced push.", fix: "Do not force it." };
const detector = (fires, more = {}) =>
  defineDetector({
    id: "force",
    summary: "A forced push",
    severity: "deny",
    programs: ["*"],
    examples: { bad: ["git push --force origin main"], good: ["git push origin main", "# git status"] },
    async check(call, context) {
      if (await fires(call, context)) context.report(report);
    },
    ...more,
  });
const forces = (call) =>
  call.program === "git" &&
  readGit(call) &&
  ["push", "--force"].every((text) => call.argv.some((w) => w.text === text));
const sound = detector(forces);
const failure = (...given) =>
  testDetector(...given).then(
    () => "passed",
    (error) => error.message,
  );

test("a sound detector passes on its own examples, even if it is off by default", async () => {
  await expect(testDetector(sound)).resolves.toBeUndefined();
  await expect(testDetector({ ...sound, severity: "off" })).resolves.toBeUndefined();
});

test("a regex is caught in both directions, with the case kept whole", async () => {
  const naive = detector((_, { source }) => /git push.*--force/.test(source));
  const message = await failure(naive, { fires: ["cd app\ngit push --force origin main >log"], seed: 7 });
  expect(message).toContain("The detector force failed (seed 7).");
  expect(message).toMatch(
    /Missed code.*\n +positions: +continued-lines\n +command: +cd \\\n +app\n +git \\\n +push \\\n +--force \\\n/,
  );
  expect(message).toMatch(/Fired on data.*\n.*quoted-heredoc\n +command: +cat <<'EOF'\n +cd app\n.* >log\n +EOF\n/);
  const shown = [...message.matchAll(/positions: +(.*)/g)].map(([, positions]) => positions);
  expect(shown.slice(0, 4)).toEqual(["continued-lines", "requoted", "variable", "quoted-heredoc"]);
});

test("a failure that needs two positions shrinks to those two", async () => {
  const inside = (call, kind) => call.via.some((step) => step.kind === kind);
  const blind = detector((call) => forces(call) && !(inside(call, "function") && inside(call, "substitution")));
  const message = await failure(blind, { runs: 300 });
  expect(message).toMatch(/positions: +(called-function inside substitution|substitution inside called-function)\n/);
  expect(message).toMatch(/command: .* git push --force origin main; /);
  expect(await failure(blind, { runs: 300 })).toBe(message);
  expect(await failure(blind, { runs: 0 })).toBe("passed");
  expect(await failure(blind, { runs: 300, skipPositions: ["substitution"] })).toBe("passed");
});

test.for([
  ["an empty fires", sound, { fires: [] }, /fires is empty/],
  ["a broken quiet case", sound, { quiet: ["git push --force 'x"] }, /quiet\[0\].*syntax error/],
  ["a broken firing case", sound, { fires: ["git push --force\nfi"] }, /fires\[0\].*syntax error/],
  ["an open heredoc", sound, { quiet: ["cat <<A\ngit push --force"] }, /syntax error/],
  ["broken inner code", sound, { quiet: [`bash -c 'git push --force "'`] }, /syntax error/],
  ["a case past the analysis's limits", sound, { quiet: ["f() { f; f; }; f"] }, /not analysed/],
  ["an unknown position", sound, { skipPositions: ["bashc"] }, /unknown position "bashc".*bash-c/],
  ["an unknown option", sound, { quite: [] }, /unknown option "quite"/],
  ["bad runs", sound, { runs: NaN }, /runs must be/],
  ["a missing option", { ...sound, requiredOptions: ["trunks"] }, {}, /without its option "trunks"/],
  ["a crash", detector((call) => forces(call) || call.no.such), {}, /No verdict[^]*crashed/],
  ["a fail-closed crash", detector((call) => forces(call) && call.no.such, { failClosed: true }), {}, /crashed/],
  ["a missing port", detector((call, { ports }) => forces(call) || ports.readFile("/a")), {}, /port readFile/],
  ["a turn's missing port", { ...sound, checkTurn: (_, { ports }) => ports.readFile("/a") }, {}, /port readFile/],
  ["a case that never fires", sound, { fires: ["git push"] }, /Missed code.*\n.*none/],
  ["a quiet case that fires", sound, { quiet: ["git push --force -n"] }, /quiet case[^]*--force -n/],
  ["firing in a position", detector((call) => forces(call) || call.program === "eval"), {}, /quiet case[^]*`true`/],
  [
    "a refusal that weakens",
    detector((call, { report: say }) => forces(call) && say({ ...report, severity: call.via[0] && "warn" })),
    {},
    /warn, expected deny/,
  ],
])("%s cannot pass", async ([, subject, options, message]) => {
  expect(await failure(subject, options)).toMatch(message);
});

test("zsh's positions and launchers are tried on request", async () => {
  const everywhere = { shell: "zsh", launchers: true };
  expect(await failure(sound, { ...everywhere, fires: ["git push --force", "repeat 2 git push --force"] })).toBe(
    "passed",
  );
  const blind = detector((call, { source }) => forces(call) && !/noglob|sudo/.test(source));
  expect(await failure(blind)).toBe("passed");
  expect(await failure(blind, everywhere)).toMatch(/positions: +precommand\n[^]*positions: +launcher\n/);
});

test("checkOptions reach the detector", async () => {
  const picky = detector((call, { options, platform }) => forces(call) && options.on && platform === "darwin");
  const checkOptions = { platform: "darwin", config: { detectors: { force: { on: true } } } };
  expect(await failure(picky, { checkOptions })).toBe("passed");
  expect(await failure(picky)).toContain("Missed code");
});
