// Finds ASCII characters in a text. Where most commands pass, this stands in for a regular expression, which takes
// longer to compile than the hook takes to parse a command.

export type CharacterSet = Readonly<Uint8Array>;

const ASCII = 128;

export function characterSet(members: string): CharacterSet {
  const set = new Uint8Array(ASCII);
  for (let at = 0; at < members.length; at++) set[members.charCodeAt(at)] = 1;
  return set;
}

export function holdsAny(text: string, set: CharacterSet): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < ASCII && set[code] === 1) return true;
  }
  return false;
}

/** Where the digits that start at `from` end. */
export function endOfDigits(text: string, from: number): number {
  let end = from;
  while (text.charAt(end) >= "0" && text.charAt(end) <= "9") end++;
  return end;
}
