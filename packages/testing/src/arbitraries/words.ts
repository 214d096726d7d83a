import type { Arbitrary } from "fast-check";
import { fc } from "./fast-check.js";
import { anyOf, repeated, template } from "./text.js";

/** Any text that a shell word can hold, rich in the characters and words that a shell treats specially. */
export function shellText(): Arbitrary<string> {
  const special = fc.constantFrom(..." \t\n\r'\"\\$`!#&()*,;<=>?[]^{|}~-%:./");
  const other = fc.string({ unit: "binary", maxLength: 2 }).map((text) => text.replaceAll("\0", ""));
  return repeated(fc.oneof(special, anyOf("a b 1 if done time a= é 😀"), other), 0, 6);
}

/** A word of quotes, escapes and text. It expands nothing, so it is always one field and is safe to run. */
export function literalWord(): Arbitrary<string> {
  return repeated(literalPart(), 1, 4);
}

export function literalPart(): Arbitrary<string> {
  const inSingle = fc.constantFrom(...'ab \n"\\$`#(){};*~é');
  const inDouble = fc.oneof(fc.constantFrom(..."ab \n'#(){};*~é"), anyOf("\\\" \\\\ \\$ \\` \\a \\' \\\n $%"));
  const inAnsiC = anyOf(
    'a z " $ é \\n \\t \\e \\E \\a \\\\ \\\' \\" \\? \\q \\x41z \\x7z \\xz \\101 \\18 \\0z \\u00e9 \\u41z \\uz ' +
      "\\U0001F600 \\cA \\cz \\c? \\c\\\\ \\xc3\\xa9 \\342\\202\\254 \\x{41}",
  );
  return fc.oneof(
    anyOf("a b foo -x 1 a.txt /tmp/x a:b % é a\\\nb"),
    template`'${repeated(inSingle, 0, 4)}'`,
    template`${anyOf('" " $"')}${repeated(inDouble, 0, 4)}"`,
    template`$'${repeated(inAnsiC, 0, 4)}'`,
    template`\\${fc.constantFrom(..."a '\"\\$`#(){};*~&|<>")}`,
  );
}
