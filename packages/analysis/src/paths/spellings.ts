// The texts that a word is likely to come to, when all goes well and when a part of it is empty. What cannot be told is
// replaced by a stand-in, so that each outcome holds only text and globs.
import type { Span } from "@foreshell/lexer";
import { readingOf } from "../invocation.js";
import type { Hole, Invocation, Value } from "../types.js";
import { endsOf } from "../values/ends.js";
import { onlyHole } from "../values/parts.js";
import { keyOf, marksOf, piecesOf, trimNewlines, unknown } from "../values/value.js";
import { noteOf } from "../values/notes.js";
import type { Surroundings } from "./surroundings.js";

/** Why a part of a word may be empty. */
export type Emptiness =
  | { readonly kind: "variable"; readonly name: string }
  /** With `unlikely`, it is the folder of the running script, which can nearly always be entered. */
  | { readonly kind: "substitution"; readonly span: Span; readonly unlikely?: boolean }
  /** Some path through the command leaves it empty. */
  | { readonly kind: "branch" };

export interface Spelling {
  readonly pieces: readonly (string | Hole)[];
  readonly empty?: Emptiness | undefined;
  /** It comes from a search that spares some files. */
  readonly spares?: boolean | undefined;
}

/** In a name that stands for one that is not known. */
export const STAND_IN = "…";
export const TEMPORARY = `/tmp/${STAND_IN}temporary`;
const SOME_HOME = `/home/${STAND_IN}`;
const MOST_SPELLINGS = 64;
/** What a word still gets when the command's allowance is spent: holes to look into, and spellings besides its first. */
const OWN_VISITS = 12;
const OWN_SPELLINGS = 2;
/** They do not multiply, so every word gets as many. */
const MOST_STEPS_BACK = 2000;
const DEEPEST = 200;
const ALWAYS_SET =
  namesIn(`HOME PWD PATH USER LOGNAME SHELL UID EUID PPID HOSTNAME HOST OSTYPE RANDOM SECONDS LINENO BASHPID
  BASH_SOURCE BASH_REMATCH FUNCNAME EPOCHSECONDS 0 $ ! _ @`);
const ALWAYS_PRINTING = namesIn("basename date dirname echo hostname id mktemp nproc printf pwd uname uuidgen whoami");
/** These take their words from the lines of their first input. */
const TAKING_LINES = ["xargs", "read", "mapfile", "readarray", "what an earlier command leaves unread"];
/** In zsh a variable that is no longer known may be an array, and its value is wrapped in these. */
const AS_ARRAY = ["a variable", "a list of unknown length"];
/** `${a%/}`, and the other operators that leave an empty value empty. */
const TRIMS = /^\$\{\w+[%#/^,]/;

function namesIn(list: string): readonly (string | undefined)[] {
  return list.split(/\s+/);
}

/** Whether a failure of `step` keeps `later` from running, or is at least looked at. */
export function isHeeded(step: Invocation, later: Invocation, surroundings: Surroundings): boolean {
  const { invocations } = surroundings;
  const status = step.status.kind === "hidden" ? step.status.pipeline : step.status;
  if (status.kind === "read") return true;
  if (status.gates.onSuccess.some(({ from, to }) => from <= later.index && later.index < to)) return true;
  // In `cd a || die`, die may come from a file that was sourced.
  const handler = invocations[status.gates.onFailure[0]?.from ?? -1];
  return handler !== undefined && surroundings.isUnknown(handler);
}

export function homeOf({ home }: Surroundings): string {
  return home ?? SOME_HOME;
}

/** Spells words as they stand when one invocation runs. A hole that it cannot afford to look into gets a stand-in. */
export class Speller {
  private readonly spelt = new Map<number, Spelling[]>();
  private ownVisits = OWN_VISITS;
  private stepsBack = MOST_STEPS_BACK;
  private depth = 0;

  constructor(
    private readonly user: Invocation,
    private readonly surroundings: Surroundings,
  ) {}

  spell(word: Value): Spelling[] {
    if (word.known && marksOf(word).length === 0) return [{ pieces: piecesOf(word) }];
    return [...this.spellPieces(piecesOf(word)), ...this.afterFailedCd(word)];
  }

  private affordsVisit(): boolean {
    this.surroundings.spend(1);
    return !this.surroundings.isSpent || this.ownVisits-- > 0;
  }

  private spellPieces(pieces: Spelling["pieces"]): Spelling[] {
    let spellings: Spelling[] = [{ pieces: [] }];
    for (const piece of pieces) {
      const endings: Spelling[] = typeof piece === "string" ? [{ pieces: [piece] }] : this.spellHole(piece);
      const joined = spellings.flatMap((start) =>
        endings.map((end) => ({
          pieces: [...start.pieces, ...end.pieces],
          empty: start.empty ?? end.empty,
          spares: start.spares === true || end.spares,
        })),
      );
      spellings = afforded(joined, this.surroundings);
    }
    return spellings;
  }

  /** `"$(cd "$d" && pwd)"/*` is `/*` if the `cd` fails. */
  private afterFailedCd(word: Value): Spelling[] {
    const { precautions } = this.surroundings;
    return marksOf(word).flatMap((mark) => {
      if (mark.kind !== "after-cd" || !keyOf(word).startsWith(keyOf(mark.output))) return [];
      const { cd, span, output } = mark;
      if (precautions.isTested(cd, this.user) || isHeeded(cd, this.user, this.surroundings)) return [];
      const own = piecesOf(output);
      const last = own.at(-1);
      const rest = piecesOf(word).slice(own.length);
      const shared = piecesOf(word)[own.length - 1];
      if (typeof last === "string" && typeof shared === "string") rest.unshift(shared.slice(last.length));
      const isFolderOfScript = (piece: string | Hole): boolean =>
        typeof piece !== "string" && piece.kind === "output" && piece.invocation.program === "dirname";
      const empty: Emptiness = { kind: "substitution", span, unlikely: own.some(isFolderOfScript) };
      return this.spellPieces(rest).map((spelling) => ({ ...spelling, empty }));
    });
  }

  private spellHole(hole: Hole): Spelling[] {
    let spellings = this.spelt.get(hole.id);
    if (spellings) return spellings;
    if (hole.kind === "glob") return [{ pieces: [hole] }];
    if (this.depth > DEEPEST || !this.affordsVisit()) return [standIn(hole)];
    this.depth++;
    spellings = distinct(this.possibilities(hole));
    this.depth--;
    if (!spellings.every(isFilled) && this.isGuarded(hole)) spellings = spellings.filter(isFilled);
    if (spellings.length === 0) spellings = [standIn(hole)];
    spellings = afforded(spellings, this.surroundings);
    this.spelt.set(hole.id, spellings);
    return spellings;
  }

  /** `mkdir ""` fails, so `mkdir -p "$d" && …` is as good as a test. */
  private isGuarded(hole: Hole): boolean {
    const { user, surroundings } = this;
    if (surroundings.precautions.isTested(hole, user)) return true;
    return surroundings.makersOf(hole).some((step) => step.index < user.index && isHeeded(step, user, surroundings));
  }

  private possibilities(hole: Hole): Spelling[] {
    const note = noteOf(hole);
    if (note?.kind === "found") {
      const spares = note.extent === "most";
      return this.spellAll(note.paths).map((spelling) => ({ ...spelling, spares: spares || spelling.spares }));
    }
    if (note?.kind === "earlier") {
      const earlier = this.spellAll(this.heldEarlier(note.values()));
      const isSet = note.setsVariables || this.surroundings.precautions.isShownSet(hole, this.user);
      const possible = isSet ? earlier.filter(({ empty }) => empty?.kind !== "variable") : earlier;
      return note.setsVariables ? possible.filter(isSubstantial) : possible;
    }
    switch (hole.kind) {
      case "temporary":
        return [{ pieces: [`${TEMPORARY}${hole.id}`] }];
      case "variable":
        return this.ofVariable(hole, hole.name);
      case "branches":
        return this.ofBranches(hole, hole.trimmed ? hole.options.map(trimNewlines) : hole.options);
      case "loop":
        // A loop makes no round for a word that is not there.
        return hole.oneOfInputs ? this.spellAll(hole.inputs).filter(hasText) : [];
      case "computed":
        return this.ofComputed(hole, hole.operation, hole.inputs[0]);
      default:
        return this.listedBy(hole) ?? this.ofOutput(hole);
    }
  }

  /** Looks past each step that lost track of a variable by the way. A long script has hundreds of them in a row. */
  private heldEarlier(values: readonly Value[]): Value[] {
    const pending = new Set(values);
    const held = new Map<string, Value>();
    for (const value of pending) {
      const hole = onlyHole(value);
      const note = hole && noteOf(hole);
      if (note?.kind !== "earlier" || note.setsVariables) held.set(keyOf(value), value);
      else if (this.stepsBack-- > 0) for (const earlier of note.values()) pending.add(earlier);
    }
    return [...held.values()];
  }

  private spellAll(values: readonly Value[]): Spelling[] {
    return endsOf(values, MOST_SPELLINGS).flatMap((value) => this.spell(value));
  }

  private ofVariable(hole: Hole, name: string): Spelling[] {
    if (name === "HOME") return [{ pieces: [homeOf(this.surroundings)] }];
    // macOS gives every process a TMPDIR.
    const isSet = ALWAYS_SET.includes(name) || (name === "TMPDIR" && this.surroundings.platform === "darwin");
    return isSet ? [] : [standIn(hole), { pieces: [], empty: { kind: "variable", name } }];
  }

  private ofBranches(hole: Hole, options: readonly Value[]): Spelling[] {
    if (this.surroundings.precautions.defaults.has(Math.abs(hole.id))) {
      const own = this.spellAll(options.slice(0, 1));
      const [missing] = own.filter((spelling) => !hasText(spelling));
      const fallback = missing ? this.spellAll(options.slice(1)) : [];
      // `${a:-}` is no default.
      const blamed = fallback.map((spelling) => (hasText(spelling) ? spelling : (missing as Spelling)));
      return [...own.filter(hasText), ...blamed];
    }
    const blame = (spelling: Spelling): Spelling =>
      hasText(spelling) ? spelling : { ...spelling, empty: spelling.empty ?? { kind: "branch" } };
    return this.spellAll(options).map(blame);
  }

  private ofComputed(hole: Hole, operation: string, input: Value | undefined): Spelling[] {
    if (!input) return [];
    if (TRIMS.test(operation)) return [standIn(hole), ...this.spell(input).filter((spelling) => !hasText(spelling))];
    const source = onlyHole(input);
    if (source && isForgotten(hole)) return this.spellHole(source);
    if (!source || !TAKING_LINES.includes(operation)) return [];
    // What `while read` has left is a part of what it started with.
    const lines = source.kind === "loop" ? this.spellAll(source.inputs) : this.spellHole(source);
    return lines.filter(hasText);
  }

  /** The paths that `find` or a plain `ls` prints. */
  private listedBy(hole: Hole): Spelling[] | undefined {
    const reading = hole.kind === "output" && hole.stream === "stdout" ? readingOf(hole.invocation) : undefined;
    if (reading?.lists) return [...this.spell(reading.lists), ...this.ofOutput(hole)];
    if (hole.kind !== "output" || hole.invocation.program !== "ls" || !reading) return undefined;
    const { operands, options } = reading.line;
    if (options.has("-d")) return this.spellAll(operands);
    if (operands.length > 0) return undefined;
    const dotFiles = options.has("-a", "-A") ? true : undefined;
    return [...this.spell(unknown({ kind: "glob", pattern: "*", dotFiles })), ...this.ofOutput(hole)];
  }

  private ofOutput(hole: Hole): Spelling[] {
    const capture = this.surroundings.precautions.captureOf(hole);
    if (!capture || ALWAYS_PRINTING.includes(capture.last.program)) return [];
    if (isHeeded(capture.last, this.user, this.surroundings)) return [];
    return [standIn(hole), { pieces: [], empty: { kind: "substitution", span: capture.span } }];
  }
}

function lengthOfText({ pieces }: Spelling): number {
  let length = 0;
  for (const piece of pieces) length += typeof piece === "string" ? piece.length : 1;
  return length;
}

/** Pays for them. If only a few can stay, those are the usual one and the shortest, which take the most. */
function afforded(spellings: Spelling[], surroundings: Surroundings): Spelling[] {
  surroundings.spend(spellings.length);
  if (!surroundings.isSpent || spellings.length <= 1 + OWN_SPELLINGS) return endsOf(spellings, MOST_SPELLINGS);
  const others = spellings.slice(1).map((spelling) => ({ spelling, length: lengthOfText(spelling) }));
  const shortest = others.sort((one, other) => one.length - other.length).slice(0, OWN_SPELLINGS);
  return [spellings[0] as Spelling, ...shortest.map(({ spelling }) => spelling)];
}

function isForgotten(hole: Hole | undefined): boolean {
  if (hole?.kind !== "computed") return false;
  return AS_ARRAY.includes(hole.operation) ? isForgotten(onlyHole(hole.inputs[0])) : noteOf(hole)?.kind === "earlier";
}

function standIn(hole: Hole): Spelling {
  return { pieces: [`${STAND_IN}${Math.abs(hole.id)}`] };
}

export function hasText({ pieces }: Spelling): boolean {
  return pieces.some((piece) => piece !== "");
}

function isFilled(spelling: Spelling): boolean {
  return hasText(spelling) && !spelling.empty;
}

/** A variable that was empty may be just what a sourced file fills in. */
function isSubstantial(spelling: Spelling): boolean {
  return hasText(spelling) || spelling.empty?.kind === "substitution";
}

function distinct(spellings: readonly Spelling[]): Spelling[] {
  const keyOfSpelling = ({ pieces, empty }: Spelling): string =>
    JSON.stringify([empty?.kind, pieces.map((piece) => (typeof piece === "string" ? piece : piece.id))]);
  const byKey = new Map(spellings.map((spelling) => [keyOfSpelling(spelling), spelling]));
  return [...byKey.values()];
}
