// A recursive delete of what an earlier step was to save: `mv scans/* archive/; rm -rf scans`. One pass over the
// invocations keeps the transfers by place, and each is judged at the first delete that follows it and takes its source.
import type { Invocation, Value } from "@foreshell/analysis";
import { mayFollow, readingOf } from "@foreshell/analysis/internal";
import { isInTrap } from "../../../shared/changes.js";
import { correction } from "../../../shared/correction.js";
import { mention } from "../../../shared/wording.js";
import type { Context } from "../../../types.js";
import { rescuing, stopping } from "./delete-cures.js";
import { addTo, effectsOf, isAtOrBelow, pathsOf, pathsTouched, placeKey, placesOf } from "./places.js";
import { runsUnknownCode, showPath, upwardsFrom } from "./places.js";
import { Scratch } from "./scratch.js";
import { dependenceOf, repeaterOf, transferOf, type Transfer } from "./transfers.js";
import { isVerified } from "./verification.js";

/** The transfers that one delete is held against, newest first. It keeps the time linear. */
const MOST_COMPARED = 32;
const EVERYTHING_INSIDE = "/*";

interface Delete {
  readonly call: Invocation;
  readonly path: Value;
  /** Without the `/*` of `rm -rf old/*`. */
  readonly place: string;
  readonly onlyContents: boolean;
}

interface Loss {
  readonly transfer: Transfer;
  readonly removal: Delete;
  readonly takesDestination: boolean;
  readonly regardless: boolean;
}

function removesTrees(call: Invocation): boolean {
  const actions = readingOf(call)?.actions ?? [];
  return !call.remote && actions.some((action) => action.do === "remove" && action.recursive && action.surely);
}

function deletesOf(call: Invocation, context: Context<unknown>): Delete[] {
  if (!removesTrees(call) || isInTrap(call)) return [];
  // `find old -empty -exec rm -r {} +` takes only what passes its tests.
  if (repeaterOf(call) && !effectsOf(call, context).some(({ path }) => path?.known)) {
    const isWithStep = context.analysis.invocations[call.index - 1]?.via.at(-1) === call.via.at(-1);
    if (!isWithStep) return [];
  }
  const paths = pathsTouched(call, "remove", context).flatMap((path) => pathsOf(path, call));
  return paths.map((path) => {
    const key = placeKey(path);
    const onlyContents = !path.known && key.endsWith(EVERYTHING_INSIDE);
    return { call, path, place: onlyContents ? key.slice(0, -EVERYTHING_INSIDE.length) : key, onlyContents };
  });
}

function takes({ place, onlyContents }: Delete, other: string): boolean {
  // The shell's `*` leaves out names that start with a dot.
  if (onlyContents) return other.startsWith(`${place}/`) && !other.startsWith(`${place}/.`);
  return isAtOrBelow(other, place);
}

class Search {
  readonly losses: Loss[] = [];
  /** For each source, the transfers of it, with those that come after a delete too. */
  readonly bySource = new Map<string, Transfer[]>();
  /** The transfers from each place or from below it. */
  private readonly byFolder = new Map<string, Transfer[]>();
  private readonly judged = new Set<Transfer>();
  /** The last invocation that read each place, and that read it or anything below it. */
  private readonly lastRead = new Map<string, number>();
  private readonly lastReadBelow = new Map<string, number>();
  private lastUnknown = -1;
  private readonly scratch: Scratch;

  constructor(private readonly context: Context<unknown>) {
    this.scratch = new Scratch(context);
  }

  visit(call: Invocation): void {
    const { context, scratch } = this;
    const transfer = transferOf(call, context);
    if (transfer) this.keep(transfer);
    const deletes = deletesOf(call, context);
    for (const removal of deletes) this.judge(removal);
    for (const { place, onlyContents } of deletes) if (!onlyContents) scratch.noteRemoval(place);
    scratch.note(call);
    if (runsUnknownCode(call, context)) this.lastUnknown = call.index;
    for (const place of pathsTouched(call, "read", context).flatMap((path) => placesOf(path, call))) {
      this.lastRead.set(place, call.index);
      for (const folder of upwardsFrom(place)) this.lastReadBelow.set(folder, call.index);
    }
  }

  private keep(transfer: Transfer): void {
    for (const source of transfer.sources) addTo(this.bySource, source, transfer);
    const unique = transfer.sources.filter((source) => !this.scratch.has(source, transfer.call));
    if (unique.length === 0) this.judged.add(transfer);
    for (const folder of new Set(unique.flatMap(upwardsFrom))) addTo(this.byFolder, folder, transfer);
  }

  /** Something may have taken the copy further since: `tar cf a/x.tar a/data && scp a/x.tar host:`. */
  private isUsedSince(place: string, { index }: Invocation): boolean {
    const reads = upwardsFrom(place).map((folder) => this.lastRead.get(folder) ?? -1);
    return Math.max(this.lastUnknown, this.lastReadBelow.get(place) ?? -1, ...reads) > index;
  }

  private transfersBefore(removal: Delete): Transfer[] {
    const newest = (transfers: Transfer[] = []): Transfer[] => transfers.slice(-MOST_COMPARED);
    const ofPart = newest(this.byFolder.get(removal.place)).filter(({ sources }) =>
      sources.some((source) => source === removal.place || takes(removal, source)),
    );
    // `cp -r a b; rm -rf a/old`
    const above = upwardsFrom(removal.place).flatMap((folder) =>
      // A copy of the whole project is seldom made for the sake of one folder in it.
      newest(this.bySource.get(folder)).filter(({ call }) => placeKey(call.cwd) !== folder),
    );
    const all = new Set([...ofPart, ...above.filter(({ whole }) => whole)]);
    return [...all].filter((transfer) => !this.judged.has(transfer));
  }

  private judge(removal: Delete): void {
    const { call, place } = removal;
    if (this.scratch.has(place, call)) return;
    const transfers = this.transfersBefore(removal).filter(
      (each) => dependenceOf(call, each.call, this.context) !== "apart",
    );
    const losses: Loss[] = [];
    for (const transfer of transfers) {
      const destination = transfer.destination && placeKey(transfer.destination);
      const isInside = destination !== undefined && takes(removal, destination);
      const tookFromInside = transfer.sources.some((source) => isAtOrBelow(source, place));
      if (isInside && (!tookFromInside || this.isUsedSince(destination, transfer.call))) continue;
      const regardless =
        dependenceOf(call, transfer.call, this.context) === "regardless" && !hasFallback(transfer, transfers);
      const isSafe = !isInside && (!regardless || isVerified(transfer, call, place, this.context));
      if (isSafe && holdsAll(transfer, place)) return;
      if (!isSafe) losses.push({ transfer, removal, takesDestination: isInside, regardless });
    }
    for (const { transfer } of losses) this.judged.add(transfer);
    this.losses.push(...losses);
  }
}

function holdsAll({ whole, sources }: Transfer, place: string): boolean {
  return whole && sources.some((source) => isAtOrBelow(place, source));
}

/** In `git mv a b || mv a b`, only the second has to succeed. */
function hasFallback({ call, sources }: Transfer, others: readonly Transfer[]): boolean {
  const runsInstead = (other: Invocation): boolean =>
    mayFollow(call, "failure", other) && !mayFollow(call, "success", other);
  return others.some((other) => other.sources[0] === sources[0] && runsInstead(other.call));
}

/** `cp -r src src.bak; …; rm -rf src; mv src.bak src` sets a folder aside and puts it back. */
function isPutBack({ transfer, removal }: Loss, { bySource }: Search): boolean {
  if (!transfer.destination || !holdsAll(transfer, removal.place)) return false;
  const kept = placeKey(transfer.destination);
  const name = removal.place.slice(removal.place.lastIndexOf("/"));
  const later = [kept, kept + name, kept + EVERYTHING_INSIDE].flatMap(
    (place) => bySource.get(place)?.slice(-MOST_COMPARED) ?? [],
  );
  return later.some(
    ({ call, destination }) =>
      call.index > removal.call.index && destination !== undefined && isAtOrBelow(removal.place, placeKey(destination)),
  );
}

function whyUnstopped(step: Invocation): string {
  const { status } = step;
  if (repeaterOf(step)?.launch.ignoresFailure) return " `find` succeeds even when a command that ends in `\\;` fails.";
  if (status.kind === "hidden") return " The pipe hides its exit status.";
  return status.errexitIgnored ? " `set -e` does nothing where this host runs the command." : "";
}

function reportLosses(losses: readonly Loss[], context: Context<unknown>): void {
  const loss = losses.find(({ takesDestination }) => takesDestination) ?? losses[0];
  if (!loss) return;
  const { transfer, removal, takesDestination } = loss;
  const { call } = removal;
  const [step, deleting] = [mention(transfer.call.argv), mention(call.argv)];
  const unstopped = losses.filter(({ regardless }) => regardless).map((each) => each.transfer.call);
  const stops = stopping(unstopped, call, context);
  if (takesDestination && transfer.destination) {
    const rescue = rescuing(transfer.destination, removal.place, call, context);
    const advice = "Keep the destination outside the folder that is deleted";
    return context.report({
      span: call.span,
      message: `${deleting} also deletes ${showPath(transfer.destination, call)}, where ${step} puts the files, so no copy is left.`,
      fix: rescue && stops ? correction(`${advice}:`, context.source, [...stops, rescue]) : `${advice}.`,
      mayBeMeant: true,
    });
  }
  const advice = "Delete only once everything has been saved";
  context.report({
    span: call.span,
    message: `${deleting} runs even if ${step} fails, and then deletes what was not saved.${whyUnstopped(transfer.call)}`,
    fix: stops
      ? correction(`${advice}:`, context.source, stops)
      : `${advice}: check the result, then delete in another call.`,
    mayBeMeant: true,
  });
}

export function checkUnsavedDeletes(context: Context<unknown>): void {
  const { invocations } = context.analysis;
  if (!invocations.some(removesTrees)) return;
  const search = new Search(context);
  for (const call of invocations) search.visit(call);
  const bySite = new Map<number, Loss[]>();
  for (const loss of search.losses) {
    if (loss.takesDestination || !isPutBack(loss, search)) addTo(bySite, loss.removal.call.span.start, loss);
  }
  for (const losses of bySite.values()) reportLosses(losses, context);
}
