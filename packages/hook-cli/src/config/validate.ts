// Sorts one config file's content into the parts that are valid and the mistakes.
import type { Wrapper } from "@foreshell/analysis";
import type { Detector, Mutation, Severity } from "@foreshell/detectors";
import { isObject, type JsonObject } from "../system/json.js";
import type { JsonPath } from "../system/settings-file.js";
import { nearest } from "./nearest.js";

export type Configurable = Pick<Detector, "id" | "defaults" | "failClosed" | "pathOptions">;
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
  readonly mistakes: readonly Mistake[];
}

/** Gives the valid part of a value, or undefined. */
type Rule = (value: unknown, path: JsonPath, mistakes: Mistake[]) => unknown;
type Rules = Readonly<Record<string, Rule>>;

const VERSION = 1;
const SEVERITIES = ["deny", "warn", "off"];
/** Reading goes on after this many mistakes, but no more are described. */
const MOST_MISTAKES = 20;

function note(mistakes: Mistake[], path: JsonPath, describe: () => string): undefined {
  if (mistakes.length < MOST_MISTAKES) mistakes.push({ path, message: describe() });
  return undefined;
}

function show(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

function nameOf(path: JsonPath): string {
  const last = path.at(-1);
  if (last === undefined) return "the config";
  return typeof last === "number" ? `each entry of ${nameOf(path.slice(0, -1))}` : show(last);
}

function kind(expected: string, accepts: (value: unknown) => boolean): Rule {
  return (value, path, mistakes) =>
    accepts(value) ? value : note(mistakes, path, () => `${nameOf(path)} must be ${expected}, not ${show(value)}`);
}

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";
const anything: Rule = (value) => value;
const text: Rule = (...given) => kind("a string that is not empty", isText)(...given);
const flag: Rule = (...given) => kind("true or false", (value) => typeof value === "boolean")(...given);

function listOf(entry: Rule): Rule {
  return (value, path, mistakes) => {
    if (!Array.isArray(value)) return kind("a list, in [ ]", () => false)(value, path, mistakes);
    const valid = value.map((item, at) => entry(item, [...path, at], mistakes)).filter((item) => item !== undefined);
    // An emptied list would replace the default one.
    return valid.length > 0 || value.length === 0 ? valid : undefined;
  };
}

function objectOf(noun: string, rules: Rules): Rule {
  return (value, path, mistakes) => {
    if (!isObject(value)) return kind("an object", () => false)(value, path, mistakes);
    const valid: Record<string, unknown> = {};
    for (const [key, given] of Object.entries(value)) {
      const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
      const part = rule?.(given, [...path, key], mistakes);
      if (part !== undefined) valid[key] = part;
      if (rule) continue;
      note(mistakes, [...path, key], () => {
        const meant = nearest(key, Object.keys(rules));
        return `unknown ${noun} ${show(key)}${meant === undefined ? "" : `; the nearest is "${meant}"`}`;
      });
    }
    return valid;
  };
}

const severity: Rule = (value, path, mistakes) => {
  if (SEVERITIES.some((name) => name === value)) return value;
  const meant = typeof value === "string" ? nearest(value, SEVERITIES) : value ? "deny" : "off";
  return note(mistakes, path, () => `unknown severity ${show(value)}; the nearest of deny, warn and off is "${meant}"`);
};

const version: Rule = (value, path, mistakes) => {
  if (typeof value !== "number" || value <= VERSION) {
    return kind(String(VERSION), () => value === VERSION)(value, path, mistakes);
  }
  return note(mistakes, path, () => `version ${value} needs a newer Foreshell; this one reads version ${VERSION}`);
};

/** An option has the type of its default. An empty list is one of strings. */
function ruleLike(sample: unknown): Rule {
  if (Array.isArray(sample)) return listOf(sample.every((item) => typeof item === "string") ? text : anything);
  if (typeof sample === "boolean") return flag;
  if (typeof sample === "number") return kind("a number", Number.isFinite);
  return typeof sample === "string" ? kind("a string", (value) => typeof value === "string") : anything;
}

function settingOf({ id, defaults = {}, failClosed }: Configurable): Rule {
  return (value, path, mistakes) => {
    if (Array.isArray(value)) return kind("a severity or an object", () => false)(value, path, mistakes);
    if (!isObject(value)) return severity(value, path, mistakes) && { severity: value };
    const options = Object.entries(defaults).map(([name, sample]) => [name, ruleLike(sample)] as const);
    const rules = { severity, ...(failClosed && { failClosed: flag }), ...Object.fromEntries(options) };
    return objectOf(`${id} option`, rules)(value, path, mistakes);
  };
}

/** A wrapper or a mutation. With a part missing it would mean another command, so a mistake drops all of it. */
function rowOf(noun: string, rules: Rules): Rule {
  return (value, path, mistakes) => {
    if (isText(value)) return { command: value };
    if (!isObject(value)) return kind('a command, or an object with a "command"', () => false)(value, path, mistakes);
    const own: Mistake[] = [];
    const row = objectOf(`${noun} key`, { command: text, ...rules })(value, path, own);
    if (own.length === 0 && !("command" in value)) own.push({ path, message: `a ${noun} needs a "command"` });
    for (const mistake of own) note(mistakes, mistake.path, () => mistake.message);
    return own.length === 0 ? row : undefined;
  };
}

export function validate(content: unknown, detectors: readonly Configurable[]): Layer {
  const words = listOf(text);
  const operands = kind("a whole number", (value) => Number.isInteger(value) && Number(value) >= 0);
  const mistakes: Mistake[] = [];
  const valid = objectOf("key", {
    detectors: objectOf("detector", Object.fromEntries(detectors.map((each) => [each.id, settingOf(each)]))),
    wrappers: listOf(rowOf("wrapper", { values: words, operands, remote: flag })),
    mutations: listOf(rowOf("mutation", { with: words, unless: words, values: words })),
    ledger: flag,
    plugins: words,
    version,
    $schema: text,
  })(content, [], mistakes) as
    { detectors?: Record<string, Setting>; wrappers?: Wrapper[]; mutations?: Mutation[]; ledger?: boolean } | undefined;
  const settings = new Map(Object.entries(valid?.detectors ?? {}));
  const pairs = detectors.flatMap((detector) => {
    const setting = settings.get(detector.id);
    return setting ? [[detector, setting] as const] : [];
  });
  return {
    detectors: new Map(pairs),
    wrappers: valid?.wrappers ?? [],
    mutations: valid?.mutations ?? [],
    ledger: valid?.ledger,
    mistakes,
  };
}
