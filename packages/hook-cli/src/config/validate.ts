// Sorts one config file's content into the parts that are valid and the mistakes. Each `read` function gives the valid
// part of a value, or undefined.
import type { Wrapper } from "@foreshell/analysis";
import type { Mutation, Severity } from "@foreshell/detectors";
import { isObject, type JsonObject } from "../system/json.js";
import type { JsonPath } from "../system/settings-file.js";
import { configShape, SEVERITIES, VERSION, type Configurable, type Keyed, type Shape } from "./format.js";
import { nearest } from "./nearest.js";

export type Setting = JsonObject & { readonly severity?: Severity };

export interface Mistake {
  readonly path: JsonPath;
  readonly message: string;
}

export interface Layer {
  readonly detectors: ReadonlyMap<Configurable, Setting>;
  readonly wrappers: readonly Wrapper[];
  readonly mutations: readonly Mutation[];
  readonly ledger: boolean | undefined;
  readonly repair: boolean | undefined;
  readonly mistakes: readonly Mistake[];
}

interface ValidContent {
  readonly detectors?: Readonly<Record<string, Setting>>;
  readonly wrappers?: readonly Wrapper[];
  readonly mutations?: readonly Mutation[];
  readonly ledger?: boolean;
  readonly repair?: boolean;
}

/** A value, where it stands in the file, and where its mistakes go. */
interface Given {
  readonly value: unknown;
  readonly path: JsonPath;
  readonly mistakes: Mistake[];
}

/** Reading goes on after this many mistakes, but no more are described. */
const MOST_MISTAKES = 20;
const LONGEST_QUOTE = 60;

function note({ path, mistakes }: Omit<Given, "value">, describe: () => string): undefined {
  if (mistakes.length < MOST_MISTAKES) mistakes.push({ path, message: describe() });
  return undefined;
}

function inside({ path, mistakes }: Given, step: string | number, value: unknown): Given {
  return { value, path: [...path, step], mistakes };
}

function show(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
}

function nameOf(path: JsonPath): string {
  const last = path.at(-1);
  if (last === undefined) return "the config";
  return typeof last === "number" ? `each entry of ${nameOf(path.slice(0, -1))}` : show(last);
}

function mustBe(given: Given, expected: string): undefined {
  return note(given, () => `${nameOf(given.path)} must be ${expected}, not ${show(given.value)}`);
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

function readList(entry: Shape, given: Given): unknown {
  const { value } = given;
  if (!Array.isArray(value)) return mustBe(given, "a list, in [ ]");
  const valid = value.map((item, at) => read(entry, inside(given, at, item))).filter((item) => item !== undefined);
  // An emptied list would replace the default one.
  return valid.length > 0 || value.length === 0 ? valid : undefined;
}

function unknownKey(key: string, noun: string, keys: Keyed["keys"]): string {
  const meant = nearest(key, Object.keys(keys));
  return `unknown ${noun} ${show(key)}${meant === undefined ? "" : `; the nearest is "${meant}"`}`;
}

function readObject({ noun, keys }: Omit<Keyed, "kind">, given: Given): unknown {
  if (!isObject(given.value)) return mustBe(given, "an object");
  const valid: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(given.value)) {
    const shape = Object.hasOwn(keys, key) ? keys[key] : undefined;
    const member = inside(given, key, value);
    const part = shape ? read(shape, member) : note(member, () => unknownKey(key, noun, keys));
    if (part !== undefined) valid[key] = part;
  }
  return valid;
}

function readSeverity(given: Given): unknown {
  const { value } = given;
  if (SEVERITIES.some((name) => name === value)) return value;
  const onOrOff = value ? "deny" : "off";
  const meant = typeof value === "string" ? nearest(value, SEVERITIES) : onOrOff;
  return note(given, () => `unknown severity ${show(value)}; the nearest of deny, warn and off is "${meant}"`);
}

function readVersion(given: Given): unknown {
  const { value } = given;
  if (value === VERSION) return value;
  if (typeof value !== "number" || value < VERSION) return mustBe(given, String(VERSION));
  return note(given, () => `version ${value} needs a newer Foreshell; this one reads version ${VERSION}`);
}

function readSetting(shape: Keyed, given: Given): unknown {
  if (isObject(given.value)) return readObject(shape, given);
  if (Array.isArray(given.value)) return mustBe(given, "a severity or an object");
  return readSeverity(given) && { severity: given.value };
}

/** A wrapper or a mutation. With a part missing it would mean another command, so a mistake drops all of it. */
function readRow({ noun, keys }: Keyed, given: Given): unknown {
  const { value, path, mistakes } = given;
  if (isText(value)) return { command: value };
  if (!isObject(value)) return mustBe(given, 'a command, or an object with a "command"');
  const own: Mistake[] = [];
  const row = readObject({ noun: `${noun} key`, keys }, { value, path, mistakes: own });
  if (own.length === 0 && !("command" in value)) own.push({ path, message: `a ${noun} needs a "command"` });
  for (const mistake of own) note({ path: mistake.path, mistakes }, () => mistake.message);
  return own.length === 0 ? row : undefined;
}

function read(shape: Shape, given: Given): unknown {
  const { value } = given;
  switch (shape) {
    case "anything":
      return value;
    case "text":
      return isText(value) ? value : mustBe(given, "a string that is not empty");
    case "string":
      return typeof value === "string" ? value : mustBe(given, "a string");
    case "flag":
      return typeof value === "boolean" ? value : mustBe(given, "true or false");
    case "number":
      return Number.isFinite(value) ? value : mustBe(given, "a number");
    case "count":
      return Number.isInteger(value) && Number(value) >= 0 ? value : mustBe(given, "a whole number");
    case "severity":
      return readSeverity(given);
    case "version":
      return readVersion(given);
    default:
      return readCompound(shape, given);
  }
}

function readCompound(shape: Exclude<Shape, string>, given: Given): unknown {
  switch (shape.kind) {
    case "list":
      return readList(shape.entry, given);
    case "object":
      return readObject(shape, given);
    case "setting":
      return readSetting(shape, given);
    case "row":
      return readRow(shape, given);
  }
}

export function validate(content: unknown, detectors: readonly Configurable[]): Layer {
  const mistakes: Mistake[] = [];
  const valid: ValidContent = read(configShape(detectors), { value: content, path: [], mistakes }) ?? {};
  const byId = new Map(Object.entries(valid.detectors ?? {}));
  const settings = new Map<Configurable, Setting>();
  for (const detector of detectors) {
    const setting = byId.get(detector.id);
    if (setting) settings.set(detector, setting);
  }
  const { wrappers = [], mutations = [], ledger, repair } = valid;
  return { detectors: settings, wrappers, mutations, ledger, repair, mistakes };
}
