import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check } from "@foreshell/detectors";
import { afterAll, expect, test } from "vitest";
import { listFolder } from "../src/ports/folder.js";
import { createPorts, systemPorts } from "../src/ports/index.js";

const root = mkdtempSync(join(tmpdir(), "foreshell-folder-"));
afterAll(() => rmSync(root, { recursive: true }));
const cwd = join(root, "project");
mkdirSync(join(cwd, "src"), { recursive: true });
writeFileSync(join(cwd, "src/a.db"), "");
symlinkSync("src", join(cwd, "link"));
symlinkSync("circle", join(root, "circle"));

test("a folder's entries have their kinds", () => {
  expect(listFolder(cwd)).toEqual(
    expect.arrayContaining([
      { name: "src", kind: "folder" },
      { name: "link", kind: "link" },
    ]),
  );
  expect(listFolder(join(cwd, "link"))).toEqual([{ name: "a.db", kind: "file" }]);
});

test("a link that has changed between two calls is followed to its new place", async () => {
  const link = join(root, "current");
  for (const target of ["project", "project/src"]) {
    rmSync(link, { force: true });
    symlinkSync(target, link);
    for (const ports of [createPorts(), systemPorts])
      expect((await ports.locatePath(`${link}/x`)).realPath).toBe(join(realpathSync(root), target, "x"));
  }
});

test.for(["missing", "src/a.db"])("%s holds nothing", (path) => expect(listFolder(join(cwd, path))).toEqual([]));

test("what cannot be read, or is too large, has no answer", () => {
  expect(listFolder(join(root, "circle"))).toBeUndefined();
  mkdirSync(join(root, "large"));
  for (let index = 0; index <= 10_000; index++) writeFileSync(join(root, "large", String(index)), "");
  expect(listFolder(join(root, "large"))).toBeUndefined();
});

test.for([
  ["l*/*.db", "allow"],
  ["**/*.db", "allow"],
  ["*.db", "deny"],
  ["src/*/*.db", "deny"],
])("in zsh, removing %s before a build gets %s", async ([pattern, verdict]) => {
  const result = await check(`rm -f ${pattern} && make`, { cwd, shell: "zsh", ports: createPorts() });
  expect(result).toMatchObject({ verdict, crashes: [] });
});
