import assert from "node:assert/strict";
import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { brokenLinks } from "../markdown.js";
import { run, sandbox } from "./sandbox.js";

/** Fails if a page in the tarball links to something that is not in it. Gives the pages. */
export function checkLinks(tarball) {
  const unpacked = mkdtempSync(join(sandbox, "unpacked-"));
  run(unpacked, ["tar", "-xzf", tarball]);
  const folder = join(unpacked, "package");
  const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
  const broken = pages.flatMap((page) => brokenLinks(folder, page).map((link) => `${page}: ${link}`));
  assert.deepEqual(broken, [], `Add to "files" in package.json what these links lead to:\n${broken.join("\n")}`);
  return pages;
}
