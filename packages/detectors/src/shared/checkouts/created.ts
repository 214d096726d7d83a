// The checkouts and links that a command makes on its way, which the file system does not show yet.
import type { Invocation, Value } from "@foreshell/analysis";
import { keyOf, known, pathFrom, readingOf, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import type { Context } from "../../types.js";
import { lastName, upward } from "./paths.js";

/** By real path, or by outline for one that is not known, the index of the first invocation that makes it. */
type Made = Map<string, number>;

export interface Created {
  readonly checkouts: Made;
  readonly links: Made;
}

/** The last operand is the link or the folder that gets it, so both are listed. */
function linksMadeBy(call: Invocation): Value[] {
  const options = call.program === "ln" ? readingOf(call)?.line.options : undefined;
  if (!options?.has("-s")) return [];
  const targets = [...options.operands];
  const place = pathFrom(
    call.cwd,
    options.last("-t") ?? (targets.length > 1 ? targets.pop() : undefined) ?? known("."),
  );
  return [place, ...targets.map((target) => pathFrom(place, known(lastName(textOf(target) ?? ""))))];
}

async function gather({ analysis, ports }: Context<unknown>): Promise<Created> {
  const created: Created = { checkouts: new Map(), links: new Map() };
  const add = (made: Made, key: string, call: Invocation): unknown => made.has(key) || made.set(key, call.index);
  for (const call of analysis.invocations) {
    if (call.remote) continue;
    const checkout = readingOf(call)?.checkoutMade;
    if (checkout?.known) add(created.checkouts, (await ports.locatePath(checkout.text)).realPath, call);
    else if (checkout) add(created.checkouts, keyOf(call.resolve(checkout)), call);
    for (const link of linksMadeBy(call)) {
      const location = link.known ? await ports.locatePath(link.text) : undefined;
      if (location?.exists === false) add(created.links, location.realPath, call);
    }
  }
  return created;
}

export const createdIn = perCheck(gather);

/** The nearest of them at or above a path that is made before this invocation. */
export function madeAbove(made: Made, path: string, call: Invocation): string | undefined {
  if (made.size === 0) return undefined;
  for (const folder of upward(path)) if ((made.get(folder) ?? Infinity) < call.index) return folder;
  return undefined;
}
