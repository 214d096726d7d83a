// Sets of characters, as a UTF-8 locale defines them.

export type CharacterTest = (character: string) => boolean;

const CLASSES: Readonly<Record<string, string>> = {
  alnum: "\\p{Alphabetic}\\p{Nd}",
  alpha: "\\p{Alphabetic}",
  blank: " \\t",
  cntrl: "\\p{Cc}",
  digit: "0-9",
  graph: "^\\s\\p{Cc}",
  lower: "\\p{Lowercase}",
  print: "^\\p{Cc}",
  punct: "\\p{P}\\p{S}",
  space: "\\s",
  upper: "\\p{Uppercase}",
  xdigit: "0-9A-Fa-f",
};

/** The test for `[:name:]`. Where case is ignored, `lower` and `upper` both mean any letter. */
export function namedClass(name: string, ignoreCase = false): CharacterTest | undefined {
  if (!Object.hasOwn(CLASSES, name)) return undefined;
  const members = CLASSES[ignoreCase && (name === "lower" || name === "upper") ? "alpha" : name];
  const expression = new RegExp(`[${members}]`, "u");
  return (character) => expression.test(character);
}

let isAlphanumeric: CharacterTest | undefined;

export function isWordCharacter(character: string): boolean {
  // Unicode properties are slow to compile, and most commands are ASCII.
  if (character < "\x80") return /\w/.test(character);
  return (isAlphanumeric ??= namedClass("alnum") as CharacterTest)(character);
}

/** glibc ignores case by turning the pattern and the text to upper case. */
export function upperCase(character: string): string {
  const upper = character.toUpperCase();
  return upper.length === character.length ? upper : character;
}

/** The test for `\w`, `\W`, `\s` and `\S`, and in Perl's syntax for `\d` and `\D`. */
export function escapedClass(letter: string, perl: boolean): CharacterTest | undefined {
  const lower = letter.toLowerCase();
  let test: CharacterTest | undefined;
  if (lower === "w") test = isWordCharacter;
  else if (lower === "s") test = namedClass("space");
  else if (lower === "d" && perl) test = namedClass("digit");
  return test && lower !== letter ? (character) => !test(character) : test;
}
