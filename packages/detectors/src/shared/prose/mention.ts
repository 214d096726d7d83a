// Whether a sentence talks about a piece of shell, by the words on each side of it.

/** "Use `pwd`", "instead of $(pwd)" */
const INTRODUCES = /\b(us(e|es|ing)|calls?|try|tried|the|an?|replaces?|quotes?|escapes?|instead of)\s$/i;
/** "Run `date`", but not "Last run `date`". */
const ORDERS = /(^\W*|[.,] |\b(to|please|then) )run\s$/i;
/** "`date` field" */
const NAMES_KIND = /^\s(command|builtin|call|function|field|column|option|flag|variable|instead)s?\b/;

export function isMention(before: string, after: string): boolean {
  return INTRODUCES.test(before) || ORDERS.test(before) || NAMES_KIND.test(after);
}
