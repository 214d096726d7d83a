// Finds what makes a program reject a pattern. It names only what every release rejects, and passes over the rest.
import { characterSet, holdsAny, type RegexDialect } from "@foreshell/analysis/internal";
import { pairsOf, tokensOf } from "./tokens.js";

export interface Flaw {
  readonly reason: string;
  /** The pattern with the character at fault as plain text. Absent when that may not be what was meant. */
  readonly mended?: string;
  /** The option with which the pattern is read as it was meant. */
  readonly option?: "-E" | "-P" | "-U";
}

type Tokens = readonly string[];

const ENDS_NAME = /^\w$/;
const BACK_REFERENCE = /^\\[1-9]$/;
const LOOK_AROUND = /^\(\?<?[=!]/;
/** `\K`, `\h`, `\Q` and their like. */
const PERL_ESCAPE = /^\\[KhHRZGQ1-9]$/;
/** `{2}`, `{2,}` and what is near enough to have been meant as a count. */
const RUST_COUNT = /^\{[\d\s,]*\d[\d\s,]*\}/;
const BASIC_COUNT = /^\\\{[\d,]*\\\}/;
/** With `(?x)` a `#` starts a comment. */
const VERBOSE_FLAG = /\(\?[a-zA-Z-]*x/;
/** `[a[b]]` is one set to ripgrep. */
const NESTED_SET = /^\[(?:\\.|\[:\^?\w+:\]|[^\\[])*\[(?!:\^?\w+:\])/s;
/** A bracket expression of plain ASCII members, without an escape, a class or ripgrep's `--`, `&&` and `~~`. */
const PLAIN_SET = /^\[(\^?)(?!.*(?:--|&&|~~))([ -Z^-~]+)\]$/;
const MEMBER = /.-.|./g;
const STARTS_CONSTRUCT = characterSet("[(){*+?\\");

function changed(tokens: Tokens, places: readonly number[], change: (token: string) => string): string {
  return tokens.map((token, at) => (places.includes(at) ? change(token) : token)).join("");
}

/** A `$` before such a character is text too, as in `${name}`: as an anchor it would let nothing match. */
function asText(tokens: Tokens, places: readonly number[]): string {
  const dollars = places.map((at) => at - 1).filter((at) => tokens[at] === "$" && tokens[at + 1] !== ")");
  return changed(tokens, [...places, ...dollars], (token) => `\\${token}`);
}

const unescaped = (token: string): string => token.slice(1);

/** In `(get|set` a `)` may be missing. In `get(|set(` none is. */
function mayLackCloser(tokens: Tokens, open: number, bar: string): boolean {
  return !ENDS_NAME.test(tokens[open - 1] ?? "") && tokens.indexOf(bar, open) > open + 1;
}

function basicGroups(tokens: Tokens): Flaw | undefined {
  const { pairs, unclosed, unopened } = pairsOf(tokens, "\\(", "\\)");
  if (unclosed.length + unopened.length === 0) return undefined;
  const reason = "in the basic syntax `\\(` and `\\)` make a group, and one of them has no partner";
  const isUnclear = unclosed.some((open) => mayLackCloser(tokens, open, "\\|"));
  if (isUnclear || tokens.some((token) => BACK_REFERENCE.test(token))) return { reason };
  const calls = pairs.filter(({ open, close }) => !tokens.slice(open + 2, close).includes("\\|"));
  const places = [...unclosed, ...unopened, ...calls.flatMap(({ open, close }) => [open, close])];
  return { reason, mended: changed(tokens, places, unescaped) };
}

function groups(tokens: Tokens, dialect: RegexDialect): Flaw | undefined {
  const { pairs, unclosed, unopened } = pairsOf(tokens, "(", ")");
  // To POSIX a `)` alone is text. ripgrep 14 puts the pattern in a group, after which `a)(b` pairs up.
  const isFlawed = dialect === "rust" ? unclosed.length !== unopened.length : unclosed.length > 0;
  if (!isFlawed) return undefined;
  const reason = "a parenthesis has no partner";
  if (unclosed.some((open) => mayLackCloser(tokens, open, "|"))) return { reason };
  const empty = pairs.filter(({ open, close }) => close === open + 1).flatMap(({ open, close }) => [open, close]);
  return { reason, mended: asText(tokens, [...unclosed, ...unopened, ...empty]) };
}

function backwardRange(tokens: Tokens): Flaw | undefined {
  for (const [at, token] of tokens.entries()) {
    if (token[0] !== "[") continue;
    const [, negation, inside = ""] = PLAIN_SET.exec(token) ?? [];
    const members = Array.from(inside.match(MEMBER) ?? []);
    const range = members.find((member) => member.length > 1 && member.charAt(0) > member.charAt(2));
    if (range === undefined) continue;
    const reason = `the range \`${range}\` runs backwards`;
    if (/^[a-z\d]-[a-z\d]$/i.test(range) || inside.endsWith("-")) return { reason };
    const listed = members.map((member) => (member === range ? range.charAt(0) + range.charAt(2) : member));
    return { reason, mended: changed(tokens, [at], () => `[${negation}${listed.join("")}-]`) };
  }
  return undefined;
}

function basicCount(tokens: Tokens): Flaw | undefined {
  // Where nothing comes before it to be repeated, GNU grep takes it as text.
  const isRepeatable = (token = "^"): boolean => !/^(?:\^|\$|\*|\\[(|<>bB`'{+?])$/.test(token);
  const at = tokens.findIndex(
    (token, place) =>
      token === "\\{" && isRepeatable(tokens[place - 1]) && !BASIC_COUNT.test(tokens.slice(place).join("")),
  );
  if (at < 0) return undefined;
  const closer = tokens.indexOf("\\}", at);
  return { reason: "in the basic syntax `\\{` starts a count", mended: changed(tokens, [at, closer], unescaped) };
}

function flawOfRust(tokens: Tokens): Flaw | undefined {
  for (const [at, token] of tokens.entries()) {
    const rest = token === "(" || token === "{" ? tokens.slice(at, at + 16).join("") : token;
    if (LOOK_AROUND.test(rest)) return { reason: "rg has look-ahead and look-behind only with `-P`", option: "-P" };
    if (PERL_ESCAPE.test(token)) return { reason: `rg has \`${token}\` only with \`-P\``, option: "-P" };
    if (token === "{" && !RUST_COUNT.test(rest)) return { reason: "`{` starts a count", mended: asText(tokens, [at]) };
    const before = tokens[at - 1] ?? "|";
    const repeatsNothing = token === "?" ? before === "|" : "*+".includes(token) && "|(".includes(before);
    if (!repeatsNothing) continue;
    // `*.go` was meant as a glob, and `(*Server)` as text with its parentheses.
    const isText = token !== "*" && before === "|";
    return {
      reason: `\`${token}\` has nothing to repeat`,
      mended: isText ? asText(tokens, [at]) : undefined,
    };
  }
  return undefined;
}

function flawOfTokens(tokens: Tokens, dialect: RegexDialect): Flaw | undefined {
  const bracket = tokens.indexOf("[");
  if (bracket >= 0) return { reason: "a `[` is never closed", mended: asText(tokens, [bracket]) };
  if (tokens.at(-1) === "\\") return { reason: "it ends in a backslash", mended: `${tokens.join("")}\\` };
  if (dialect === "basic") return basicGroups(tokens) ?? basicCount(tokens) ?? backwardRange(tokens);
  const flaw = groups(tokens, dialect) ?? backwardRange(tokens);
  return dialect === "rust" ? (flaw ?? flawOfRust(tokens)) : flaw;
}

/** Every flaw is in a set, a group, a repeat, or an escape other than `\|` and `\.`. */
export function mayBeFlawed(text: string): boolean {
  return holdsAny(text.replaceAll("\\|", "").replaceAll("\\.", ""), STARTS_CONSTRUCT);
}

/** Undefined for a pattern that is valid, or may be. `multiline` is rg's `-U`. */
export function flawOf(text: string, dialect: RegexDialect, multiline = false): Flaw | undefined {
  if (dialect === "fixed" || dialect === "perl" || text.includes("\n")) return undefined;
  const tokens = tokensOf(text, dialect);
  if (!tokens) return undefined;
  if (dialect === "rust" && (VERBOSE_FLAG.test(text) || tokens.some((token) => NESTED_SET.test(token))))
    return undefined;
  const flaw = flawOfTokens(tokens, dialect);
  if (flaw) {
    const isExtended = dialect === "basic" && tokens.includes("|") && !tokens.includes("\\|");
    return isExtended && !flawOf(text, "extended") ? { reason: flaw.reason, option: "-E" } : flaw;
  }
  // With alternatives, rg may fold `a|\n` into a set and drop the line break from it.
  const needsLineBreak = tokens.includes("\\n") && !tokens.includes("|");
  if (dialect !== "rust" || multiline || !needsLineBreak) return undefined;
  return { reason: "rg matches `\\n` only with `-U`", option: "-U" };
}
