// The "Effects" of `explain`: a line for each thing that the command touches, with the programs that do it.
import type { Effect } from "@foreshell/analysis";
import type { Paint } from "./style.js";
import type { Branch } from "./tree.js";
import { showWord } from "./values.js";
import { visible } from "./visible.js";

const ACTIONS: Readonly<Record<Effect["op"], string>> = {
  read: "reads",
  write: "writes",
  remove: "removes",
  attributes: "changes the attributes of",
  network: "uses the network",
  unknown: "may do anything",
};

function describe({ op, path, inside, recursive }: Effect, paint: Paint): string {
  const action = op === "unknown" ? paint("yellow", ACTIONS[op]) : ACTIONS[op];
  if (!path) return action;
  const name = paint("bold", showWord(path));
  if (inside) return `${action} some of what is in ${name}`;
  return recursive ? `${action} ${name} and all below it` : `${action} ${name}`;
}

function actorOf({ op, by }: Effect): string {
  if (by) return by.program === undefined ? "an unknown program" : visible(by.program);
  return op === "unknown" ? "text that was not analysed" : "a redirect";
}

/** Each is listed once, where it first happens: a loop may repeat it thousands of times. */
export function effectBranches(effects: readonly Effect[], paint: Paint): Branch[] {
  const actors = new Map<string, Set<string>>();
  for (const effect of effects) {
    const description = describe(effect, paint);
    const earlier = actors.get(description) ?? new Set<string>();
    actors.set(description, earlier.add(actorOf(effect)));
  }
  return [...actors].map(([description, programs]) => ({
    label: description + paint("dim", `  (${[...programs].join(", ")})`),
    notes: [],
    children: [],
  }));
}
