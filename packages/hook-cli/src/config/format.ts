// The format of a config file, as data. validate.ts holds a file against it, and schema.json is generated from it.
import type { Detector } from "@foreshell/detectors";

export type Configurable = Pick<
  Detector,
  "id" | "defaults" | "failClosed" | "pathOptions" | "pathsFromPrimaryCheckout"
>;

export const VERSION = 1;
export const SEVERITIES = ["deny", "warn", "off"];

/** `text` is a string that is not blank, and `count` a whole number from 0 up. */
export type Scalar = "text" | "string" | "flag" | "number" | "count" | "anything";

export interface Keyed {
  /** A `setting` may also be just its severity, and a `row` just its command. */
  readonly kind: "object" | "setting" | "row";
  /** What a message calls one of its keys, or a row itself. */
  readonly noun: string;
  readonly keys: Readonly<Record<string, Shape>>;
}

export type Shape = Scalar | "severity" | "version" | { readonly kind: "list"; readonly entry: Shape } | Keyed;

function listOf(entry: Shape): Shape {
  return { kind: "list", entry };
}

function rowsOf(noun: string, keys: Keyed["keys"]): Shape {
  return listOf({ kind: "row", noun, keys: { command: "text", ...keys } });
}

/** An option has the type of its default. An empty list is one of strings. */
function shapeLike(sample: unknown): Shape {
  if (Array.isArray(sample)) return listOf(sample.every((item) => typeof item === "string") ? "text" : "anything");
  if (typeof sample === "boolean") return "flag";
  if (typeof sample === "number") return "number";
  return typeof sample === "string" ? "string" : "anything";
}

function settingShape({ id, defaults = {}, failClosed }: Configurable): Keyed {
  const keys: Record<string, Shape> = { severity: "severity", warnings: "flag", waivable: "flag" };
  if (failClosed) keys.failClosed = "flag";
  for (const [name, sample] of Object.entries(defaults)) keys[name] = shapeLike(sample);
  return { kind: "setting", noun: `${id} option`, keys };
}

export function configShape(detectors: readonly Configurable[]): Keyed {
  const words = listOf("text");
  const settings = Object.fromEntries(detectors.map((detector) => [detector.id, settingShape(detector)]));
  return {
    kind: "object",
    noun: "key",
    keys: {
      detectors: { kind: "object", noun: "detector", keys: settings },
      wrappers: rowsOf("wrapper", { values: words, operands: "count", remote: "flag" }),
      mutations: rowsOf("mutation", { with: words, unless: words, values: words }),
      ledger: "flag",
      repair: "flag",
      plugins: words,
      version: "version",
      $schema: "text",
    },
  };
}
