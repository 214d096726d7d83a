// Splits the hook's bundle into what nearly every command needs and the rest. The unit is one top-level function, class
// or constant. A cold one is cut out, and each mention of it becomes `$cold(N)`, which compiles it on first use, in the
// bundle's own scope. So a description, a detector or a host costs nothing until a command needs it. That is sound
// because no module does work at load: a constant is the same whenever it is worked out.
import { parse } from "acorn";
import { analyze, type Reference, type Variable } from "eslint-scope";
import type { Node, Program } from "estree";

interface Range {
  readonly start: number;
  readonly end: number;
}

interface Unit {
  /** Its whole declaration, and the expression that gives its value. */
  readonly declaration: Range;
  readonly value: Range;
  readonly isFunction: boolean;
  readonly mentions: readonly Range[];
}

interface Edit extends Range {
  readonly text: string;
}

export interface Split {
  /** The body of a function that has `coldText(N)` in scope. */
  readonly hot: string;
  /** By number, the expression of each cold unit. Empty for one that stayed hot. */
  readonly cold: readonly string[];
}

const LOADER = `var $units=[];function $cold(n){return $units[n]??=$compile(coldText(n))}function $compile($text){return eval($text)}`;
const STRICT = '"use strict";';
/** A shorter constant costs less than its mention would. */
const SHORTEST_UNIT = 12;

function rangeOf(node: Node): Range {
  const [start = 0, end = 0] = node.range ?? [];
  return { start, end };
}

function unitOf({ defs, references }: Variable): Unit | undefined {
  const [definition] = defs;
  const isAssignedAgain = (reference: Reference): boolean => reference.isWrite() && !reference.init;
  if (!definition || defs.length > 1 || references.some(isAssignedAgain)) return undefined;
  const mentions = references.filter(({ init }) => !init).map(({ identifier }) => rangeOf(identifier));
  const node = definition.node as Node;
  const declaration = rangeOf(node);
  if (node.type === "FunctionDeclaration") return { declaration, value: declaration, isFunction: true, mentions };
  if (node.type !== "VariableDeclarator" || node.id.type !== "Identifier" || !node.init) return undefined;
  const value = rangeOf(node.init);
  return value.end - value.start < SHORTEST_UNIT ? undefined : { declaration, value, isFunction: false, mentions };
}

/** The places of `{ a }`, where a mention is also a key. */
function shorthandsIn(node: unknown, found = new Set<number>()): Set<number> {
  if (typeof node !== "object" || node === null) return found;
  if ("shorthand" in node && node.shorthand) found.add(rangeOf(node as Node).start);
  for (const child of Object.values(node)) shorthandsIn(child, found);
  return found;
}

/** The text of a range, with the edits that lie inside it. `edits` is sorted, and an outer edit hides inner ones. */
function edited(code: string, { start, end }: Range, edits: readonly Edit[]): string {
  let text = "";
  let copied = start;
  for (const edit of edits) {
    if (edit.start >= end) break;
    if (edit.start < copied) continue;
    text += code.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return text + code.slice(copied, end);
}

export class Bundle {
  private readonly units: readonly Unit[];
  private readonly shorthands: ReadonlySet<number>;

  /** `code` is esbuild's minified CommonJS. */
  constructor(private readonly code: string) {
    if (!code.startsWith(STRICT)) throw new Error("The hook's bundle has to be strict, or `eval` could declare names.");
    const tree = parse(code, { ecmaVersion: "latest", sourceType: "module", ranges: true }) as unknown as Program;
    const scopes = analyze(tree, { ecmaVersion: 2022, sourceType: "module" });
    const top = scopes.scopes.find(({ type }) => type === "module");
    this.units = top?.variables.flatMap((variable) => unitOf(variable) ?? []) ?? [];
    this.shorthands = shorthandsIn(tree);
  }

  split(isHot: (unit: number) => boolean): Split {
    const { code, units } = this;
    const mentions: Edit[] = [];
    const cuts: Edit[] = [];
    for (const [number, unit] of units.entries()) {
      if (isHot(number)) continue;
      // A declarator may stand in a list, so an empty one takes its place.
      cuts.push({ ...unit.declaration, text: unit.isFunction ? "" : "$cut" });
      for (const mention of unit.mentions) {
        const key = this.shorthands.has(mention.start) ? `${code.slice(mention.start, mention.end)}:` : "";
        mentions.push({ ...mention, text: `${key}($cold(${number}))` });
      }
    }
    const byPlace = (one: Edit, other: Edit): number => one.start - other.start;
    mentions.sort(byPlace);
    const body = edited(code, { start: STRICT.length, end: code.length }, [...cuts, ...mentions].sort(byPlace));
    const cold = units.map((unit, number) => (isHot(number) ? "" : `(${edited(code, unit.value, mentions)})`));
    return { hot: STRICT + LOADER + body, cold };
  }
}
