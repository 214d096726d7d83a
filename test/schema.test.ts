import { readFileSync } from "node:fs";
import { builtinDetectors } from "@foreshell/detectors";
import { expect, test } from "vitest";
import { validate } from "../packages/hook-cli/src/config/validate.js";
import { generateSchema } from "../scripts/schema/generate.js";

const read = (name) => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url), "utf8"));
const { properties, then } = read("schema.json");

test("schema.json is up to date", () => {
  const committed = readFileSync(new URL("../schema.json", import.meta.url), "utf8");
  expect(committed, 'Run "npm run update-schema".').toBe(generateSchema(builtinDetectors));
});

test("an option has to be described", () => {
  const detector = { ...builtinDetectors[0], id: "new", defaults: { depth: 1 } };
  expect(() => generateSchema([detector])).toThrow("Describe detectors.new.depth");
});

test("the schema lists the built-in detectors, and is shipped", () => {
  expect(Object.keys(properties.detectors.properties).sort()).toEqual(builtinDetectors.map(({ id }) => id).sort());
  expect(then.properties.detectors.propertyNames.enum).toEqual(Object.keys(properties.detectors.properties));
  expect(read("package.json")).toMatchObject({
    files: expect.arrayContaining(["schema.json"]),
    exports: { "./schema.json": "./schema.json" },
  });
});

test.for(builtinDetectors)("the schema has the options of $id", (detector) => {
  const { id, severity, failClosedWith } = detector;
  const defaults = { ...detector.defaults, ...(failClosedWith && { failClosed: false }) };
  const entry = properties.detectors.properties[id];
  const typed = Object.entries(defaults).map(([name, value]) => [
    name,
    expect.objectContaining({ type: Array.isArray(value) ? "array" : typeof value, default: value }),
  ]);
  expect(entry.default).toBe(severity);
  expect(entry.anyOf[1].properties).toEqual({
    severity: expect.anything(),
    warnings: expect.objectContaining({ type: "boolean", default: true }),
    waivable: expect.objectContaining({ type: "boolean" }),
    ...Object.fromEntries(typed),
  });
});

test("the loader takes every key of the schema", () => {
  const samples = { string: "x", boolean: true, integer: 1, array: ["-x"] };
  const row = ({ items }) =>
    Object.fromEntries(Object.entries(items.anyOf[1].properties).map(([key, { type }]) => [key, samples[type]]));
  const rows = { wrappers: [row(properties.wrappers)], mutations: [row(properties.mutations)] };
  const config = {
    $schema: "schema.json",
    version: properties.version.const,
    ledger: false,
    repair: false,
    plugins: ["p"],
    detectors: {},
    ...rows,
  };
  expect(Object.keys(config).sort()).toEqual(Object.keys(properties).sort());
  expect(validate(config, builtinDetectors)).toMatchObject({ ...rows, mistakes: [] });
});
