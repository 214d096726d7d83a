// Cuts the hook's bundle into units: each top-level function, class and variable, and each function in a table. A
// mention of a unit becomes `$unit(N)`, which loads it on first use. So a description, a detector or a host costs
// nothing until a command needs it. That is sound because no module does work at load: a constant is the same whenever
// it is worked out.
import { parse } from "acorn";
import { analyze, type Variable } from "eslint-scope";
import type { Function as FunctionNode, Node, Program } from "estree";
import { Edits, rangeOf, type Edit, type Range } from "./edits.js";
import { isMovable, survey, type Survey } from "./survey.js";

/** The first unit runs the bundle, and the next two are these. */
const LATER = 1;
const SAME_LATER = 2;
const HELPERS = [
  // What a table holds in place of a function, which is then not loaded until it is called.
  `(n)=>function(...values){return $unit(n).apply(this,values)}`,
  // The same for a function that several places hold, and may compare.
  `((made)=>(n)=>made.get(n)??made.set(n,function(...values){return $unit(n).apply(this,values)}).get(n))(new Map)`,
];

/** A function without parameters that starts with this is run by the build, and gives what JSON can hold. */
const PRECOMPUTED = '"use precomputed"';

/** A literal this short costs less where it is mentioned than as a unit, and so does a function in a table. */
const LONGEST_INLINED = 12;
const LONGEST_KEPT_FUNCTION = 80;

/** Gives the N by which the unit with that index is mentioned. */
type NumberOf = (index: number) => number;

interface Unit {
  expression(edits: Edits, numberOf: NumberOf): string;
  /** What becomes of the places that mention or hold it. */
  edits(number: number, numberOf: NumberOf): Edit[];
}

function later(number: number, helper: number): string {
  return `($unit(${helper})(${number}))`;
}

function valueOf({ name, defs }: Variable): Node | null | undefined {
  const node = defs.length === 1 ? (defs[0]?.node as Node) : undefined;
  if (node?.type === "FunctionDeclaration") return node;
  if (node?.type === "VariableDeclarator" && node.id.type === "Identifier") return node.init;
  throw new Error(`The hook's bundle declares ${name} in a way that cannot be cut out.`);
}

/** The value of a method starts at its parameters. */
function asFunction({ async, generator }: FunctionNode, fromParameters: string): string {
  return `${async ? "async " : ""}function${generator ? "*" : ""}${fromParameters}`;
}

function isWorthCutting(node: Node): boolean {
  return rangeOf(node).end - rangeOf(node).start > LONGEST_KEPT_FUNCTION;
}

export class Units {
  private readonly units: Unit[] = [];
  private readonly precomputable: number[] = [];
  private readonly found: Survey;

  /** `code` is esbuild's minified CommonJS. */
  constructor(private readonly code: string) {
    const tree = parse(code, { ecmaVersion: "latest", sourceType: "module", ranges: true }) as unknown as Program;
    const scopes = analyze(tree, { ecmaVersion: 2022, sourceType: "module" });
    this.found = survey(tree);

    const statements = tree.body.filter(({ type }) => !type.endsWith("Declaration")).map(rangeOf);
    this.add((edits) => `(()=>{${statements.map((each) => edits.apply(each)).join(";")}})()`);
    for (const helper of HELPERS) this.add(() => helper);
    for (const variable of scopes.scopes.find(({ type }) => type === "module")?.variables ?? [])
      this.addNamed(variable);
    for (const row of this.found.rows) this.addRow(row);
  }

  get count(): number {
    return this.units.length;
  }

  /** Puts its result in the place of each function that asks for that. */
  precompute(valueOf: (unit: number) => unknown): void {
    for (const index of this.precomputable) {
      const result = JSON.stringify((valueOf(index) as () => unknown)());
      this.units[index] = { ...(this.units[index] as Unit), expression: () => `()=>(${result})` };
    }
  }

  private add(expression: Unit["expression"], edits: Unit["edits"] = () => []): number {
    return this.units.push({ expression, edits }) - 1;
  }

  private textOf(node: Node): string {
    return this.code.slice(rangeOf(node).start, rangeOf(node).end);
  }

  private mention(place: Range, text: string): Edit {
    const key = this.found.shorthands.has(place.start) ? `${this.code.slice(place.start, place.end)}:` : "";
    return { ...place, text: key + text };
  }

  private addNamed(variable: Variable): void {
    const value = valueOf(variable);
    const uses = variable.references.filter(({ init }) => !init);
    const places = uses.map(({ identifier }) => rangeOf(identifier));
    const plain = (edits: Edits): string => (value ? edits.apply(rangeOf(value)) : "void 0");
    const each = (text: string): Edit[] => places.map((place) => this.mention(place, text));

    if (uses.some((use) => use.isWrite())) {
      this.add(
        (edits) => `{value:${plain(edits)}}`,
        (number) => each(`($unit(${number}).value)`),
      );
    } else if (value?.type === "FunctionDeclaration" || value?.type === "ArrowFunctionExpression") {
      this.addFunction(value, places);
    } else if (value?.type === "Literal" && !("regex" in value) && this.textOf(value).length <= LONGEST_INLINED) {
      this.add(plain, () => each(`(${this.textOf(value)})`));
    } else {
      this.add(plain, (number) => each(`($unit(${number}))`));
    }
  }

  private addFunction(node: FunctionNode, places: readonly Range[]): void {
    const { held, callees } = this.found;
    const isHeld = places.some(({ start }) => held.has(start) && !callees.has(start));
    const textAt = ({ start }: Range, number: number, numberOf: NumberOf): string =>
      isHeld && !callees.has(start) ? later(number, numberOf(SAME_LATER)) : `($unit(${number}))`;
    // Nothing mentions it by its name any more, and V8 is slow to load names.
    const afterName = node.type === "FunctionDeclaration" && { ...rangeOf(node), start: rangeOf(node.id).end };
    if (this.textOf(node.body).startsWith(`{${PRECOMPUTED}`)) this.precomputable.push(this.count);
    this.add(
      (edits) => (afterName ? asFunction(node, edits.apply(afterName)) : edits.apply(rangeOf(node))),
      (number, numberOf) => places.map((place) => this.mention(place, textAt(place, number, numberOf))),
    );
  }

  private addRow(row: Survey["rows"][number]): void {
    const { value, method } = row;
    const range = rangeOf(value);
    // One without parameters is a row of a catalogue, which is long as a whole.
    if (!isMovable(value) || (value.params.length > 0 && !isWorthCutting(value))) return;
    const cut = method ? rangeOf(row) : range;
    const key = method ? `${this.textOf(row.key)}:` : "";
    this.add(
      (edits) => (method ? asFunction(value, edits.apply(range)) : edits.apply(range, cut)),
      (number, numberOf) => [{ ...cut, text: key + later(number, numberOf(LATER)) }],
    );
  }

  /** The expression of each unit, by its index. */
  expressions(numberOf: NumberOf = (index) => index): string[] {
    const all = this.units.flatMap((unit, index) => unit.edits(numberOf(index), numberOf));
    const edits = new Edits(this.code, all);
    return this.units.map((unit) => unit.expression(edits, numberOf));
  }
}
