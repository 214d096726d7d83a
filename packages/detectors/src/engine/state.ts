// State that lasts for one check. The engine makes an empty store for each check and hands it on in every context, so
// nothing that a detector remembers can reach the next check.
import type { Context } from "../types.js";

/** Where a context carries the store. It is the same symbol in each copy of this package that a process has loaded. */
export const STATE = Symbol.for("foreshell.state");

/** By the function that made it, each piece of state. */
export type Store = Map<unknown, unknown>;

export type EngineContext<Options> = Context<Options> & { [STATE]?: Store };

/**
 * Declares a piece of state, and gives the function that gets it. `create` runs on the first use in each check.
 * Whichever detector comes first supplies its context, so `create` must not keep that one's `options` or `report`.
 */
export function perCheck<State>(create: (context: Context<unknown>) => State): (context: Context<unknown>) => State {
  return (context: EngineContext<unknown>) => {
    // A test may call a detector with a context of its own making.
    const store = (context[STATE] ??= new Map());
    let state = store.get(create);
    if (state === undefined && !store.has(create)) store.set(create, (state = create(context)));
    return state as State;
  };
}
