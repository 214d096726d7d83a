// Which places hold nothing that exists only there: temporary folders, build output, and what the command made itself.
import type { Invocation } from "@foreshell/analysis";
import { readingOf } from "@foreshell/analysis/internal";
import type { Context } from "../../../types.js";
import { effectsOf, isAtOrBelow, pathsTouched, placeKey, placesOf, runsUnknownCode } from "./places.js";
import { TEMPORARY, upwardsFrom } from "./places.js";

const SYSTEM_SCRATCH = /^(\/private)?\/(tmp|var\/tmp|var\/folders|dev\/shm)\//;
const SCRATCH_VARIABLES = ["TMPDIR", "TMP", "TEMP", "RUNNER_TEMP"];
/** A folder that a tool can fill again: `dist`, `.next`, `a.egg-info`, `tmp-check`. */
const REGENERATED =
  /^(_?build|dist|out|target|obj|coverage|htmlcov|test-results|playwright-report|storybook-static|node_modules|__pycache__|_site|DerivedData|Pods|\.?venv|\.(next|nuxt|output|turbo|svelte-kit|gradle|tox)|\.?(\w+[-_])?cache|.*\.egg-info|[._]?te?mp([-_.].*)?|.*[-_.]te?mp)$/;

/** Follows the command from its start. Each answer holds for the invocations that have been noted so far. */
export class Scratch {
  /** All that is in these came from the command. */
  private readonly made = new Set<string>();
  /** The command put things into these, or handed them to a program that may have. */
  private readonly filled = new Set<string>();
  /** These hold files that were moved there, and so are nowhere else. */
  private readonly holding = new Set<string>();
  private readonly start: string;

  constructor(private readonly context: Context<unknown>) {
    const [first] = context.analysis.invocations;
    this.start = first ? placeKey(first.cwd) : "";
  }

  has(place: string, call: Invocation): boolean {
    const folders = upwardsFrom(place);
    if (place.includes(TEMPORARY)) return true;
    if (folders.some((folder) => this.holding.has(folder))) return false;
    if (this.filled.has(place) || folders.some((folder) => this.made.has(folder))) return true;
    // A project may itself lie in /tmp, or below a folder called `build`.
    const own = folders.filter((folder) => !isAtOrBelow(this.start, folder));
    if (own.some((folder) => REGENERATED.test(folder.slice(folder.lastIndexOf("/") + 1)))) return true;
    if (SYSTEM_SCRATCH.test(place)) return !SYSTEM_SCRATCH.test(this.start) || !isAtOrBelow(place, this.start);
    return !place.startsWith("/") && SCRATCH_VARIABLES.some((name) => folders.includes(placeKey(call.env(name))));
  }

  note(call: Invocation): void {
    const reading = readingOf(call);
    const checkout = reading?.checkoutMade;
    if (checkout) this.made.add(placeKey(checkout));
    // `python gen.py --out site` may be what makes the folder.
    if (runsUnknownCode(call, this.context))
      for (const word of call.argv.slice(1)) this.filled.add(placeKey(call.resolve(word)));
    // What git writes in a checkout is no less someone's work than before.
    if (call.program !== "git") this.noteWrites(call);
  }

  noteRemoval(place: string): void {
    this.holding.delete(place);
    this.made.add(place);
  }

  private noteWrites(call: Invocation): void {
    const reading = readingOf(call);
    const read = pathsTouched(call, "read", this.context).flatMap((path) => placesOf(path, call));
    const destination = reading?.delivery?.destination;
    const moves = reading?.actions.some((action) => action.do === "copy" && action.moves);
    if (moves && destination && !read.every((place) => this.has(place, call))) {
      const place = placeKey(call.resolve(destination));
      if (this.made.has(place)) this.holding.add(place);
      return;
    }
    // `sed -i` and `cp -r a/b/. a` write where there was something already.
    const existing = new Set(read.flatMap(upwardsFrom));
    for (const { op, path, inside } of effectsOf(call, this.context)) {
      if (op !== "write" || !path) continue;
      const place = placeKey(path);
      const extracts = inside && !destination;
      if (extracts) this.made.add(place);
      else if (!existing.has(place) && !isAtOrBelow(this.start, place)) (inside ? this.filled : this.made).add(place);
    }
  }
}
