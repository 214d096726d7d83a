// The commands that check or tidy git's own records.
import type { Catalogue } from "../description.js";
import { command } from "./command.js";
import { records } from "./places.js";

export const UPKEEP: Catalogue = {
  fsck: () =>
    command({
      flags: `-v --verbose, --unreachable, --dangling, --tags, --root, --cache, --reflogs, --full, --connectivity-only
        --strict, --lost-found, --progress, --name-objects, --references`,
      does: (line) => (line.options.has("--lost-found") ? records(line) : []),
    }),
  gc: () =>
    command({
      flags: "-q --quiet, --cruft, --aggressive, --auto, --detach, --force, --keep-largest-pack",
      values: "--max-cruft-size",
      optionalValues: "--prune",
      does: records,
    }),
  prune: () =>
    command({
      flags: "-n --dry-run, -v --verbose, --progress, --exclude-promisor-objects",
      values: "--expire",
      does: records,
    }),
  repack: () =>
    command({
      flags: `-a, -A, --cruft, -d, -f, -F, --path-walk, -n, -q --quiet, -l --local, -b --write-bitmap-index
        -i --delta-islands, -k --keep-unreachable, --pack-kept-objects, -m`,
      values: `--cruft-expiration, --max-cruft-size, --unpack-unreachable, --window, --window-memory, --depth, --threads
        --max-pack-size, --keep-pack, -g --geometric`,
      optionalValues: "--write-midx",
      does: records,
    }),
  "pack-refs": () => command({ flags: "--all, --prune, --auto", values: "--include, --exclude", does: records }),
};
