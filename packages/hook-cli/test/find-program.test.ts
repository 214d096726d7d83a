import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { findProgram } from "../src/ports/program.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-program-")));
const at = (path: string) => join(root, path);
for (const folder of ["real", "linked", "plain", "nested/sed", "broken"]) mkdirSync(at(folder), { recursive: true });
writeFileSync(at("real/sed"), "", { mode: 0o755 });
writeFileSync(at("plain/sed"), "");
symlinkSync(at("real/sed"), at("linked/sed"));
symlinkSync(at("gone"), at("broken/sed"));
afterEach(() => void vi.unstubAllEnvs());
afterAll(() => rmSync(root, { recursive: true }));

test("only an executable file is a program", () => {
  expect(findProgram({ name: "sed", folders: ["plain", "nested", "broken", "gone"].map(at) })).toBeUndefined();
});

test("it searches PATH unless given folders, and follows links", () => {
  vi.stubEnv("PATH", `${at("plain")}:${at("linked")}`);
  expect(findProgram({ name: "sed" })).toBe(at("real/sed"));
  expect(findProgram({ name: "sed", folders: [] })).toBeUndefined();
});
