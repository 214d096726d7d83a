import { UsageError } from "../system/errors.js";

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** In milliseconds. A bare date is a local day, all of which lies within either bound. */
export function readBound(option: "--since" | "--until", text: string | undefined): number {
  if (text === undefined) return option === "--since" ? -Infinity : Infinity;
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text) ?? [];
  if (count) return Date.now() - Number(count) * (SECONDS[unit] ?? 0) * 1000;
  const [, day, clock] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:.+))?$/.exec(text) ?? [];
  const time = Date.parse(`${day}T${clock ?? (option === "--since" ? "00:00" : "23:59:59.999")}`);
  // Date.parse takes 30 February for a day in March.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new UsageError(`${option} takes a duration such as 2h or 7d, or a date such as 2026-01-31, not "${text}"`);
}

export function showTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}
