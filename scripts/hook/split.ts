// Splits the hook's bundle into what nearly every command needs and the rest. The unit is one top-level function, class
// or constant. A cold one is cut out, and each mention of it becomes `$cold(N)`, which compiles it on first use, in the
// bundle's own scope. So a description, a detector or a host costs nothing until a command needs it. That is sound
// because no module does work at load: a constant is the same whenever it is worked out.
//
// A table of functions without parameters, such as a catalogue of programs, is needed whenever one of its rows is. So
// each row is a unit too, and a cold one becomes `$later(N)`, which compiles nothing until it is called.
import { parse } from "acorn";
import { analyze, type Reference, type Variable } from "eslint-scope";
import type { Node, Program, Property } from "estree";

interface Range {
  readonly start: number;
  readonly end: number;
}

interface Unit {
  /** Its whole declaration, and the expression that gives its value. */
  readonly declaration: Range;
  readonly value: Range;
  readonly kind: "function" | "constant" | "row";
  readonly takesNothing: boolean;
  readonly mentions: readonly Range[];
}

interface Edit extends Range {
  readonly text: string;
  /** It takes a unit's declaration away. */
  readonly cuts?: boolean;
}

export interface Split {
  /** The body of a function that has `coldText(N)` in scope. */
  readonly hot: string;
  /** By number, the expression of each cold unit. Empty for one that stayed hot. */
  readonly cold: readonly string[];
}

const LOADER = [
  "var $units=[];",
  "function $cold(n){return $units[n]??=$compile(coldText(n))}",
  "function $later(n){return()=>$cold(n)()}",
  "function $compile($text){return eval($text)}",
].join("");
const STRICT = '"use strict";';
/** A shorter constant costs less than its mention would. */
const SHORTEST_UNIT = 12;

function rangeOf(node: Node): Range {
  const [start = 0, end = 0] = node.range ?? [];
  return { start, end };
}

function takesNothing(node: Node): boolean {
  return (node.type === "ArrowFunctionExpression" || node.type === "FunctionDeclaration") && node.params.length === 0;
}

function unitOf({ defs, references }: Variable): Unit | undefined {
  const [definition] = defs;
  const isAssignedAgain = (reference: Reference): boolean => reference.isWrite() && !reference.init;
  if (!definition || defs.length > 1 || references.some(isAssignedAgain)) return undefined;
  const mentions = references.filter(({ init }) => !init).map(({ identifier }) => rangeOf(identifier));
  const node = definition.node as Node;
  const declaration = rangeOf(node);
  if (node.type === "FunctionDeclaration")
    return { declaration, value: declaration, kind: "function", takesNothing: takesNothing(node), mentions };
  if (node.type !== "VariableDeclarator" || node.id.type !== "Identifier" || !node.init) return undefined;
  const value = rangeOf(node.init);
  if (value.end - value.start < SHORTEST_UNIT) return undefined;
  return { declaration, value, kind: "constant", takesNothing: takesNothing(node.init), mentions };
}

/** Visits each property of an object literal, and says whether it stands outside all functions and classes. */
function eachProperty(node: unknown, visit: (property: Property, atTop: boolean) => void, atTop = true): void {
  if (typeof node !== "object" || node === null) return;
  const { type = "" } = node as Partial<Node>;
  if (type === "Property") visit(node as Property, atTop);
  const opensScope = type.includes("Function") || type.includes("Class") || type === "BlockStatement";
  for (const child of Object.values(node)) eachProperty(child, visit, atTop && !opensScope);
}

/** The text of a range, with the edits that lie inside it. `edits` is sorted, and an outer edit hides inner ones. */
function edited(code: string, { start, end }: Range, edits: readonly Edit[]): string {
  let text = "";
  let copied = start;
  for (const edit of edits) {
    if (edit.start >= end) break;
    const isOwnCut = edit.start === start && edit.end === end && edit.cuts;
    if (edit.start < copied || isOwnCut) continue;
    text += code.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return text + code.slice(copied, end);
}

export class Bundle {
  private readonly units: Unit[];
  /** Where a mention is also a key (`{ a }`), and where it is a row of a table. */
  private readonly shorthands = new Set<number>();
  private readonly rows = new Set<number>();

  /** `code` is esbuild's minified CommonJS. */
  constructor(private readonly code: string) {
    if (!code.startsWith(STRICT)) throw new Error("The hook's bundle has to be strict, or `eval` could declare names.");
    const tree = parse(code, { ecmaVersion: "latest", sourceType: "module", ranges: true }) as unknown as Program;
    const scopes = analyze(tree, { ecmaVersion: 2022, sourceType: "module" });
    const top = scopes.scopes.find(({ type }) => type === "module");
    this.units = top?.variables.flatMap((variable) => unitOf(variable) ?? []) ?? [];
    eachProperty(tree, ({ value, shorthand }, atTop) => {
      const range = rangeOf(value);
      if (shorthand) this.shorthands.add(range.start);
      if (atTop && value.type === "Identifier") this.rows.add(range.start);
      if (atTop && takesNothing(value))
        this.units.push({ declaration: range, value: range, kind: "row", takesNothing: true, mentions: [] });
    });
  }

  split(isHot: (unit: number) => boolean): Split {
    const { code, units } = this;
    const mentions: Edit[] = [];
    const cuts: Edit[] = [];
    for (const [number, unit] of units.entries()) {
      if (isHot(number)) continue;
      // A constant may be declared in a list, so an empty declarator takes its place.
      const remains = { function: "", constant: "$cut", row: `$later(${number})` };
      cuts.push({ ...unit.declaration, text: remains[unit.kind], cuts: true });
      for (const mention of unit.mentions) {
        const key = this.shorthands.has(mention.start) ? `${code.slice(mention.start, mention.end)}:` : "";
        const deferred = unit.takesNothing && this.rows.has(mention.start);
        mentions.push({ ...mention, text: key + (deferred ? `$later(${number})` : `($cold(${number}))`) });
      }
    }
    const edits = [...cuts, ...mentions].sort((one, other) => one.start - other.start || other.end - one.end);
    const body = edited(code, { start: STRICT.length, end: code.length }, edits);
    const cold = units.map((unit, number) => (isHot(number) ? "" : `(${edited(code, unit.value, edits)})`));
    return { hot: STRICT + LOADER + body, cold };
  }
}
