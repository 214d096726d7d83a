import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A block of code, with its language and its text. */
export const FENCE = /^```(\w*)\n(.*?)^```$/gms;

/** The relative links of a page. */
export function linksOf(text) {
  const prose = text.replace(FENCE, "").replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map((match) => match[1]).filter((link) => !/^\w+:/.test(link));
}

function anchorsOf(text) {
  const headings = text.replace(FENCE, "").matchAll(/^#+ (.*)$/gm);
  return [...headings].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

/** The links of a page under `folder` that lead to no file, or to no heading in it. */
export function brokenLinks(folder, page) {
  const file = join(folder, page);
  return linksOf(readFileSync(file, "utf8")).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path === "" ? file : join(dirname(file), path);
    if (!existsSync(target)) return true;
    return anchor !== undefined && !anchorsOf(readFileSync(target, "utf8")).includes(anchor);
  });
}
