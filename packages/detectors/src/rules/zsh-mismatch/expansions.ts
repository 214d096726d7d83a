// Text that zsh reads as an expansion, and expansions that only bash has.
import { EMPTY, known, readingOf } from "@foreshell/analysis/internal";
import { insertion } from "../../shared/outline.js";
import { excerpt } from "../../shared/wording.js";
import type { Context, Edit } from "../../types.js";
import { isAtTop, quoteAt, quoting, shown, type Fault, type SurpriseOf } from "./fault.js";

const STARTS_WITH_WORD = /^[A-Za-z0-9]+/;
/** `:s/a/b/` or `:gs|a|b|`, whose delimiter shows that it is meant. */
const SUBSTITUTION = /^(:[a-zA-Z])*:g?s[^\w.-]/;
/** `:t` or `:h:r`. Two letters in a row are the start of a word: the `:gh` of `$sha:gh-pages`. */
const SINGLE_LETTERS = /^(:[a-rt-zA-Z&])+$/;
/** `[2]`, `[1,-2]`, `[i]`, `[@]` or `[(r)a]`. */
const MEANT_SUBSCRIPT = /^(-?\d+|[a-z])(,(-?\d+|[a-z]))?$|^[@*]$|^\(/;
/** An expansion as bash spells it, and as zsh does. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^\$\{(\w+),,\}$/, "${(L)$1}"],
  [/^\$\{(\w+)\^\^\}$/, "${(U)$1}"],
  [/^\$\{(\w+)\^\}$/, "${(U)$1[1]}${$1[2,-1]}"],
  [/^\$\{!(\w+)\}$/, "${(P)$1}"],
  [/^\$\{(\w+)@Q\}$/, "${(qq)$1}"],
  // zsh takes an offset or a length that starts with a letter for a modifier.
  [/^\$\{(\w+):([a-z]\w*):([a-z]\w*)\}$/i, "${$1:$$$2:$$$3}"],
  [/^\$\{(\w+):([a-z]\w*)(:\$?\w+)?\}$/i, "${$1:$$$2$3}"],
  [/^\$\{(\w+):(\$?\w+):([a-z]\w*)\}$/i, "${$1:$2:$$$3}"],
];
const ZSH_NAMES: Readonly<Record<string, string>> = {
  BASH_REMATCH:
    "`$MATCH` for the whole match and `${match[1]}` for a group, or start with `setopt bashrematch ksharrays`",
  BASH_SOURCE: "`${(%):-%x}`",
  BASHPID: "`$(exec sh -c 'echo $PPID')`",
  FUNCNAME: "`${funcstack[1]}`",
};

export function equalsFault(surprise: SurpriseOf<"equals">, context: Context<unknown>): Fault | undefined {
  const { span, name } = surprise;
  // `ls -l =git` is how zsh is asked where a program is.
  if (name && readingOf({ argv: [known(name)], env: () => EMPTY })) return undefined;
  const stretch = name === undefined ? { start: span.start, end: span.start + 1 } : span;
  return {
    kind: "equals",
    span,
    refuses: true,
    message: `zsh takes ${shown(span, context)} for the path of a command, finds none, and stops there.`,
    advice: "Quote it",
    edits: quoting([stretch], surprise, context),
    isRepair: true,
  };
}

function braces(surprise: SurpriseOf<"modifier" | "subscript">, context: Context<unknown>): Edit[] | undefined {
  const nameStart = surprise.span.start + "$".length;
  if (!quoteAt(surprise, context)) return undefined;
  return [insertion(nameStart, "{"), insertion(nameStart + surprise.name.length, "}")];
}

export function modifierFault(surprise: SurpriseOf<"modifier">, context: Context<unknown>): Fault | undefined {
  const { span, name, modifier, next } = surprise;
  const rest = STARTS_WITH_WORD.exec(next)?.[0] ?? "";
  if (SUBSTITUTION.test(modifier) || (SINGLE_LETTERS.test(modifier) && !rest)) return undefined;
  return {
    kind: "modifier",
    span,
    refuses: true,
    message: `In \`${excerpt(`$${name}${modifier}${rest}`)}\`, zsh takes \`${excerpt(modifier)}\` for a modifier of the variable, so that text is lost.`,
    advice: `Write \`\${${name}}\``,
    edits: braces(surprise, context),
    isRepair: true,
  };
}

export function subscriptFault(surprise: SurpriseOf<"subscript">, context: Context<unknown>): Fault | undefined {
  const { span, name, subscript, quoted } = surprise;
  if (MEANT_SUBSCRIPT.test(subscript)) return undefined;
  const brackets = { start: span.start + "$".length + name.length, end: span.end };
  const quotes = quoted ? [] : quoting([brackets], surprise, context);
  const edits = braces(surprise, context);
  return {
    kind: "subscript",
    span,
    refuses: true,
    message: `In ${shown(span, context)}, zsh takes the brackets for a subscript of the variable, so that text is lost.`,
    advice: `Write \`\${${name}}\``,
    edits: edits && quotes && [...edits, ...quotes],
    isRepair: true,
  };
}

export function bashExpansionFault(surprise: SurpriseOf<"bash-expansion">, context: Context<unknown>): Fault {
  const { span, text } = surprise;
  const row = RESPELLINGS.find(([spelling]) => spelling.test(text));
  const respelt = row && text.replace(...row);
  const isKeys = text.startsWith("${!") && text.endsWith("]}");
  const general = isKeys
    ? "Write `${(k)name}` for the keys of an associative array, and `{1..$#name}` for the indexes of any other"
    : "Run that part with `bash -c`";
  return {
    kind: "bash-expansion",
    span,
    refuses: false,
    message: `zsh has no \`${excerpt(text)}\`, and stops there with an error.`,
    advice: respelt ? `Write \`${respelt}\`` : general,
    edits: respelt && isAtTop(surprise, context) ? [{ ...span, text: respelt }] : undefined,
  };
}

export function bashVariableFault({ span, name }: SurpriseOf<"bash-variable">): Fault {
  const message = `zsh does not set \`${name}\`, so it is empty.`;
  return { kind: "bash-variable", span, refuses: false, message, advice: `Use ${ZSH_NAMES[name]}`, edits: undefined };
}

export function qualifiersFault({ span }: SurpriseOf<"qualifiers">, context: Context<unknown>): Fault {
  return {
    kind: "qualifiers",
    span,
    refuses: false,
    message: `Glob qualifiers are turned off in this shell, so the parentheses of ${shown(span, context)} are part of the pattern.`,
    advice: "Quote the word if it is text, and otherwise start with `setopt bareglobqual`",
    edits: undefined,
  };
}
