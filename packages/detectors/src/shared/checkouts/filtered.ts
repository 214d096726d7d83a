// With its filter turned off, a file of Git LFS differs from its blob as soon as its timestamp has changed. The index
// also holds the size that the file had on disk, and a file of another size is edited for git whatever the filter says.
import { askGit, filtersIn, recordsOf, type Asker } from "./ask-git.js";

const PATHS_IN_ONE_QUERY = 500;

/** An entry of `ls-files -z --debug`: the path, four lines of times and owners, and `  size: 12\tflags: 0`. */
const DEBUG_ENTRY = /([^\0]+)\0(?:.*\n){4} {2}size: (\d+).*\n/g;

async function withFilter(context: Asker, top: string, paths: string[], filters: string[]): Promise<string[]> {
  const output = await askGit(context, top, ["check-attr", "-z", "filter", "--", ...paths]);
  if (output === undefined) return paths;
  // Three records for each path: the path, the attribute and its value.
  const records = recordsOf(output);
  return paths.filter((_, index) => filters.includes(records[index * 3 + 2] ?? ""));
}

async function sizesInIndex(context: Asker, top: string, paths: string[]): Promise<Map<string, number>> {
  const pathspecs = paths.map((path) => `:(literal)${path}`);
  const output = await askGit(context, top, ["ls-files", "-z", "--debug", "--", ...pathspecs]);
  return new Map([...(output ?? "").matchAll(DEBUG_ENTRY)].map(([, path = "", size]) => [path, Number(size)]));
}

async function sizesOnDisk({ ports }: Asker, top: string, paths: string[]): Promise<number[]> {
  const argv = ["wc", "-c", ...paths.map((path) => `./${path}`)];
  const result = await ports.query({ argv, cwd: top }).catch(() => undefined);
  const isOneLineEach = result?.status === 0 && !paths.some((path) => path.includes("\n"));
  return isOneLineEach ? result.stdout.split("\n").map((line) => parseInt(line, 10)) : [];
}

/** Of the files that git calls modified, those that may seem so only because their filter did not run. */
export async function doubtfulAmong(context: Asker, top: string, modified: string[]): Promise<Set<string>> {
  const doubtful = new Set<string>();
  const filters = (await filtersIn(context, top)) ?? [];
  if (filters.length === 0) return doubtful;
  for (let start = 0; start < modified.length; start += PATHS_IN_ONE_QUERY) {
    const paths = await withFilter(context, top, modified.slice(start, start + PATHS_IN_ONE_QUERY), filters);
    if (paths.length === 0) continue;
    const [recorded, actual] = await Promise.all([sizesInIndex(context, top, paths), sizesOnDisk(context, top, paths)]);
    for (const [index, path] of paths.entries()) {
      // Git records 0 for a size that it does not trust, and keeps only the low 32 bits of any other.
      const before = recorded.get(path) ?? 0;
      const now = actual[index];
      const isResized = before !== 0 && now !== undefined && now % 2 ** 32 !== before;
      if (!isResized) doubtful.add(path);
    }
  }
  return doubtful;
}
