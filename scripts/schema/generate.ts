// The JSON Schema of a config file, from the format that the validator reads and the detectors' own definitions.
import type { Detector } from "@foreshell/detectors";
import { configShape, SEVERITIES, VERSION, type Keyed, type Shape } from "../../packages/hook-cli/src/config/format.js";
import { descriptionOf } from "./descriptions.js";

type Schema = Readonly<Record<string, unknown>>;
type Path = readonly string[];

/** Gives the `description` and `default` of the key at a path. */
type Annotate = (path: Path) => Schema;

const SEVERITY: Schema = { enum: SEVERITIES };
const TEXT: Schema = { type: "string", pattern: "\\S" };

const SIMPLE: Readonly<Record<Extract<Shape, string>, Schema>> = {
  anything: {},
  text: TEXT,
  string: { type: "string" },
  flag: { type: "boolean" },
  number: { type: "number" },
  count: { type: "integer", minimum: 0 },
  severity: SEVERITY,
  version: { const: VERSION },
};

function objectSchema({ keys }: Keyed, path: Path, annotate: Annotate): Schema {
  const properties: Record<string, Schema> = {};
  for (const [key, shape] of Object.entries(keys)) {
    properties[key] = { ...annotate([...path, key]), ...schemaOf(shape, [...path, key], annotate) };
  }
  // The ids of a plugin's detectors are not known here.
  const ofPlugin = { description: "A plugin's detector", anyOf: [SEVERITY, { type: "object" }] };
  return { type: "object", additionalProperties: path.join(".") === "detectors" ? ofPlugin : false, properties };
}

function schemaOf(shape: Shape, path: Path, annotate: Annotate): Schema {
  if (typeof shape === "string") return SIMPLE[shape];
  switch (shape.kind) {
    case "list":
      return { type: "array", items: schemaOf(shape.entry, path, annotate) };
    case "object":
      return objectSchema(shape, path, annotate);
    case "setting":
      return { anyOf: [SEVERITY, objectSchema(shape, path, annotate)] };
    case "row":
      return { anyOf: [TEXT, { ...objectSchema(shape, path, annotate), required: ["command"] }] };
  }
}

function annotationOf(path: Path, detectors: readonly Detector[]): Schema {
  const [section, id, option] = path;
  if (section === "ledger") return { description: descriptionOf(path), default: true };
  const detector = section === "detectors" ? detectors.find((each) => each.id === id) : undefined;
  if (!detector) return { description: descriptionOf(path) };
  if (option === undefined) return { description: detector.summary, default: detector.severity };
  const defaults: Schema = {
    warnings: true,
    waivable: !detector.failClosed,
    ...detector.defaults,
    failClosed: detector.failClosed && !detector.failClosedWith,
  };
  return { description: descriptionOf(path), default: defaults[option] };
}

/** The text of schema.json. */
export function generateSchema(detectors: readonly Detector[]): string {
  const onlyBuiltIn = { type: "object", propertyNames: { enum: detectors.map(({ id }) => id) } };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Foreshell config",
    ...schemaOf(configShape(detectors), [], (path) => annotationOf(path, detectors)),
    if: { not: { required: ["plugins"] } },
    then: { properties: { detectors: onlyBuiltIn } },
  };
  return `${JSON.stringify(schema, undefined, 2)}\n`;
}
