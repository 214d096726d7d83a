import {
  CODE_POSITIONS,
  COVER_POSITIONS,
  DATA_POSITIONS,
  LAUNCHER_POSITIONS,
  ZSH_POSITIONS,
  type AnyPosition,
  type Position,
} from "./names.js";
import { spellingsOf, type Step } from "./table.js";
import type { Shell } from "./text.js";

export interface Plan {
  readonly seed: number;
  /** Nested placements for each case and direction. */
  readonly runs: number;
  readonly skip: readonly AnyPosition[];
  /** Bash unless given. */
  readonly shell?: Shell | undefined;
  readonly launchers?: boolean | undefined;
  /** Leaves out every other position. */
  readonly only?: readonly AnyPosition[];
}

export const DEFAULT_SEED = 1;
const DEEPEST = 4;

function codePositions({ shell, launchers }: Plan): Position[] {
  // Bash could not read a case of zsh's, nor the positions inside it.
  const inZsh = [...CODE_POSITIONS.filter((position) => position !== "bash-c"), ...ZSH_POSITIONS];
  return [...(shell === "zsh" ? inZsh : CODE_POSITIONS), ...(launchers ? LAUNCHER_POSITIONS : [])];
}

/** Whole numbers below a bound, from the high bits of a linear congruential generator. */
function generator(seed: number, salt: string): (bound: number) => number {
  let state = seed >>> 0;
  const advance = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
  for (const character of salt) state = advance() ^ (character.codePointAt(0) ?? 0);
  return (bound) => Math.floor((advance() / 2 ** 32) * bound);
}

/**
 * Every spelling of every position alone, then nested ones. They depend on the seed and this command only, so a
 * failure stays when other cases are taken out.
 */
export function placementsFor(command: string, kind: "code" | "data", plan: Plan): Step[][] {
  const { seed, runs, skip, only, shell = "bash" } = plan;
  const isWanted = (position: Position): boolean => !skip.includes(position) && (!only || only.includes(position));
  const code = codePositions(plan).filter(isWanted);
  const own = kind === "code" ? code : DATA_POSITIONS.filter(isWanted);
  const placements: Step[][] = own.flatMap((position) =>
    spellingsOf(command, position, { shell }).map((_, spelling) => [{ position, spelling }]),
  );
  const below = generator(seed, kind + command);
  const draw = (positions: readonly Position[]): Step[] => {
    const position = positions[below(positions.length)];
    return position ? [{ position, spelling: below(1 << 16) }] : [];
  };
  for (let run = 0; run < runs && own.length > 0; run++) {
    const depth = 2 + below(DEEPEST - 1);
    // One data position at any level makes all that is inside it text.
    const level = below(depth);
    placements.push(Array.from({ length: depth }, (_, index) => draw(index === level ? own : code)).flat());
  }
  return placements;
}

/** Every spelling with the first cover. A hook may let each cover pass by a rule of its own, so the rest get one. */
export function coveredPlacements(
  command: string,
  covers: readonly string[],
  { skip, shell = "bash" }: Plan,
): Step[][] {
  const positions = COVER_POSITIONS.filter((position) => !skip.includes(position));
  return covers.flatMap((cover, index) =>
    positions.flatMap((position) => {
      const all = spellingsOf(command, position, { shell, cover }).map((_, spelling) => [
        { position, spelling, cover },
      ]);
      return index === 0 ? all : all.slice(0, 1);
    }),
  );
}
