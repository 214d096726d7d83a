import { withNote } from "../values/notes.js";
import type { Value } from "../types.js";
import { assumed, computed, either, EMPTY, known, sameValue, splits, splitting, unknown } from "../values/value.js";
import type { Store } from "./store.js";

/** What `declare` can say of a variable, as bits. "unknown" stands alone: the attributes differ between paths. */
export const ATTRIBUTES = {
  none: 0,
  indexed: 1,
  associative: 2,
  integer: 4,
  lowerCase: 8,
  upperCase: 16,
  reference: 32,
  readOnly: 64,
  unknown: 128,
} as const;

export type Attribute = keyof typeof ATTRIBUTES;

export interface Variable {
  /** One element for a scalar, none when unset. An element that `splits` hides where the later ones stand. */
  readonly elements: readonly (Value | undefined)[];
  /** The key of each element of an associative array. */
  readonly keys: readonly string[] | undefined;
  /** False when it may be set or unset. */
  readonly sure: boolean;
  /** Undefined when that depends on the environment outside: `a=1` updates an exported `a`. */
  readonly exported: boolean | undefined;
  /** Bits of `ATTRIBUTES`. */
  readonly attributes: number;
  /** It is set for one command only: `a=1 cmd`. */
  readonly prefixed?: boolean;
}

export const UNSET: Variable = {
  elements: [],
  keys: undefined,
  sure: true,
  exported: false,
  attributes: ATTRIBUTES.none,
};

export function has({ attributes }: Variable, attribute: Attribute): boolean {
  return (attributes & ATTRIBUTES[attribute]) !== 0;
}

export function isDeclaredArray(variable: Variable): boolean {
  return has(variable, "indexed") || has(variable, "associative");
}

/** Whether it may hold other text than it is given: `declare -i n=1+1`. */
export function mayConvert(variable: Variable): boolean {
  return (
    has(variable, "integer") || has(variable, "lowerCase") || has(variable, "upperCase") || has(variable, "unknown")
  );
}

export function scalar(value: Value, exported: boolean | undefined): Variable {
  return { elements: [value], keys: undefined, sure: true, exported, attributes: ATTRIBUTES.none };
}

export function unsure(value: Value): Variable {
  return { elements: [value], keys: undefined, sure: false, exported: undefined, attributes: ATTRIBUTES.none };
}

/** Where the variables that the shell has not touched come from. */
type Source = (name: string) => Variable;

function remembered(source: Source): Source {
  let seen: Map<string, Variable> | undefined;
  return (name) => {
    let variable = (seen ??= new Map()).get(name);
    if (!variable) seen.set(name, (variable = source(name)));
    return variable;
  };
}

export function outside(env: Readonly<Record<string, string | undefined>> = {}): Source {
  return remembered((name) => {
    const text = Object.hasOwn(env, name) ? env[name] : undefined;
    if (text !== undefined) return scalar(known(text), true);
    const hole = unknown({ kind: "variable", name });
    return name === "HOME" || name === "PATH" ? scalar(hole, true) : unsure(hole);
  });
}

export function isArray(variable: Variable): boolean {
  return variable.elements.length > 1 || isDeclaredArray(variable);
}

export function mergeVariable(left: Variable, right: Variable): Variable {
  const one = left.elements;
  const other = right.elements;
  const sameShape =
    one.length === other.length && left.keys === right.keys && one.every((item, at) => !item === !other[at]);
  let elements: Variable["elements"];
  if (sameShape) elements = one.map((item, at) => item && either(item, other[at] ?? EMPTY));
  else if (isArray(left) || isArray(right)) elements = [splitting(computed("an array that differs between branches"))];
  else elements = [either(one[0] ?? EMPTY, other[0] ?? EMPTY)];
  return {
    elements,
    keys: sameShape ? left.keys : undefined,
    sure: left.sure && right.sure && sameShape,
    exported: left.exported === right.exported ? left.exported : undefined,
    attributes: left.attributes === right.attributes ? left.attributes : ATTRIBUTES.unknown,
  };
}

function sameVariable(left: Variable, right: Variable): boolean {
  if (left.sure !== right.sure || left.exported !== right.exported || left.attributes !== right.attributes)
    return false;
  if (left.keys !== right.keys || left.elements.length !== right.elements.length) return false;
  return left.elements.every((item, at) => {
    const other = right.elements[at];
    return item && other ? sameValue(item, other) : item === other;
  });
}

/** The elements of a longer array are not marked as assumed. */
const MOST_MARKED_ELEMENTS = 64;
/** Stands among the names of widened variables for all of them. */
const EVERY_VARIABLE = "";
/** The causes of forgetting whose purpose may well be to set a variable: "source of a file on disk". */
const SETS_VARIABLES = /file on disk|eval|code that is|variable whose name is not known|assignment through/;
const DEFAULT_SEPARATORS = scalar(known(" \t\n"), false);

export class Variables {
  constructor(
    private readonly own: Store<Variable>,
    private readonly source: Source,
  ) {}

  get(name: string): Variable {
    // A new shell ignores an inherited IFS.
    return this.own.get(name) ?? (name === "IFS" ? DEFAULT_SEPARATORS : this.source(name));
  }

  set(name: string, variable: Variable): Variables {
    return new Variables(this.own.set(name, variable), this.source);
  }

  /** False if nothing in the command, on any path so far, has set or unset it. */
  mayBeTouched(name: string): boolean {
    return this.own.hasSeen(name);
  }

  /** The variable as a program started from here finds it. */
  inherited(name: string): Variable {
    const variable = this.get(name);
    if (variable.exported === false || isArray(variable)) return UNSET;
    if (variable.exported)
      return variable.attributes === ATTRIBUTES.none ? variable : { ...variable, attributes: ATTRIBUTES.none };
    return this.own.get(name) ? unsure(unknown({ kind: "variable", name })) : variable;
  }

  /** What a child shell starts with. */
  child(): Variables {
    return this.replaced(remembered((name) => this.inherited(name)));
  }

  replaced(source: Source): Variables {
    return new Variables(this.own.cleared(), source);
  }

  /** What a program starts with when its environment is made anew, as by `sudo` or `ssh`. */
  fromOutside(): Variables {
    return this.replaced(outside());
  }

  /** After code that may have set anything. IFS is taken to stay, or no unquoted word would be known again. */
  forgotten(cause: string, earlier: readonly Variables[] = [this]): Variables {
    const setsVariables = SETS_VARIABLES.test(cause);
    const source = remembered((name) => {
      const values = (): Value[] => earlier.map((variables) => variables.get(name).elements[0] ?? EMPTY);
      return unsure(withNote(computed(cause), { kind: "earlier", values, setsVariables }));
    });
    return this.replaced(source).set("IFS", this.get("IFS"));
  }

  merge(other: Variables): Variables {
    if (this === other) return this;
    if (this.source !== other.source) {
      return this.forgotten("code that may set any variable", [this, other]).set(
        "IFS",
        mergeVariable(this.get("IFS"), other.get("IFS")),
      );
    }
    return new Variables(
      this.own.merge(other.own, (_mine, _theirs, name) => mergeVariable(this.get(name), other.get(name))),
      this.source,
    );
  }

  /** These variables, marked wherever a path on which some command failed would give another value. */
  assumedOver(failed: Variables): Variables {
    if (this === failed || this.source !== failed.source) return this;
    const own = this.own.merge(failed.own, (mine, _theirs, name) => {
      const variable = this.get(name);
      if (variable.elements.length > MOST_MARKED_ELEMENTS || sameVariable(variable, failed.get(name))) return mine;
      return { ...variable, elements: variable.elements.map((item) => item && assumed(item)) };
    });
    return new Variables(own, this.source);
  }

  /**
   * The variables at the top of a loop, given those after one more round: whatever the round changed is unknown.
   * Answers `this` once a round changes nothing new. `done` holds the variables that are unknown already.
   */
  widen(next: Variables, done: Set<string>): Variables {
    if (this.source !== next.source) {
      if (done.has(EVERY_VARIABLE)) return this;
      done.add(EVERY_VARIABLE);
      return this.merge(next);
    }
    const own = this.own.merge(next.own, (mine, _theirs, name) => {
      const before = this.get(name);
      const after = next.get(name);
      if (sameVariable(before, after)) return mine;
      const merged = mergeVariable(before, after);
      const many = isArray(before) || isArray(after) || merged.elements.some((item) => item && splits(item));
      const settled = merged.exported === before.exported && merged.attributes === before.attributes;
      if (done.has(name) && settled && (!many || splits(before.elements[0] ?? EMPTY))) return mine;
      done.add(name);
      const hole = unknown({ kind: "loop", inputs: before.elements.slice(0, 1).flatMap((item) => item ?? []) });
      return { ...merged, elements: [many ? splitting(hole) : hole], keys: undefined, sure: false };
    });
    return own === this.own ? this : new Variables(own, this.source);
  }
}
