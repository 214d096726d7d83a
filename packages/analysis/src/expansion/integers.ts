/** A 64-bit integer, or undefined when it is not known or bash would report an error. */
export type Integer = bigint | undefined;

/** From the loosest to the tightest. */
export const PRECEDENCE = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", ">", "<=", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
  ["**"],
];
const BITS = 64;
/** A higher power is left unknown, since it is worked out in full before it wraps. */
const HIGHEST_POWER = 256n;

/** From 1 for the loosest, and 0 for what is no binary operator. */
export function levelOf(operator: string, precedence: readonly (readonly string[])[]): number {
  return precedence.findIndex((operators) => operators.includes(operator)) + 1;
}

const isShift = (count: bigint): boolean => count >= 0n && count < BITS;

const BINARY: Readonly<Record<string, (left: bigint, right: bigint) => bigint | boolean | undefined>> = {
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "&": (left, right) => left & right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  ">": (left, right) => left > right,
  "<=": (left, right) => left <= right,
  ">=": (left, right) => left >= right,
  "<<": (left, right) => (isShift(right) ? left << right : undefined),
  ">>": (left, right) => (isShift(right) ? left >> right : undefined),
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => (right === 0n ? undefined : left / right),
  "%": (left, right) => (right === 0n ? undefined : left % right),
  "**": (left, right) => (right < 0n || right > HIGHEST_POWER ? undefined : left ** right),
};

export function calculate(operator: string, left: Integer, right: Integer): Integer {
  const result = left === undefined || right === undefined ? undefined : BINARY[operator]?.(left, right);
  return result === undefined ? undefined : BigInt.asIntN(BITS, BigInt(result));
}

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_";

/** A stated base or a prefix, and then the digits. */
const INTEGER = /^(?:([1-9]\d?)#|(0[xX]|0))?([\w@]{0,64})$/;
/** Up to this base, a letter is the same digit in either case. */
const HIGHEST_CASELESS_BASE = 36;

/** Reads 10, 010, 0x10 or 2#10. */
export function parseInteger(text: string): Integer {
  const [, stated, prefix, digits = ""] = INTEGER.exec(text) ?? [];
  const base = stated ? Number(stated) : prefix === "0" ? 8 : prefix ? 16 : 10;
  if ((digits === "" && !prefix) || base < 2 || base > DIGITS.length) return undefined;
  let value = 0n;
  for (const character of base <= HIGHEST_CASELESS_BASE ? digits.toLowerCase() : digits) {
    const digit = DIGITS.indexOf(character);
    if (digit >= base) return undefined;
    value = value * BigInt(base) + BigInt(digit);
  }
  return BigInt.asIntN(BITS, value);
}
