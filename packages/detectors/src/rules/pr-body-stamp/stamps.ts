// The stamp lines of a description.

interface Fence {
  readonly marker: string;
  /** The indentation of the list item that it opens in, which it cannot outlast. */
  readonly indent: number;
}

/** Three or more backticks or tildes, perhaps after the marker of a list item: "- ```sh". */
const OPENING_FENCE = /^( {0,3}(?:[-+*]|\d{1,9}[.)]) {1,4})? {0,3}(`{3,}|~{3,})/;
const CLOSING_FENCE = /^ {0,3}(`+|~+)$/;

function opening(line: string): Fence | undefined {
  const match = OPENING_FENCE.exec(line);
  const [whole = "", item = "", marker] = match ?? [];
  // ```code``` within one line is a code span.
  if (!marker || (marker[0] === "`" && line.includes("`", whole.length))) return undefined;
  return { marker, indent: item.length };
}

function closes(line: string, { marker, indent }: Fence): boolean {
  return CLOSING_FENCE.exec(line.slice(indent))?.[1]?.startsWith(marker) === true;
}

/**
 * Each stamp line as it is written, by a key that ignores the letter case of its prefix. A quoted or indented line
 * does not start with the prefix, so only fences need following.
 */
export function stampsOf(body: string, prefixes: readonly string[]): Map<string, string> {
  const stamps = new Map<string, string>();
  let fence: Fence | undefined;
  for (const written of body.split("\n")) {
    const line = written.trimEnd();
    if (fence && line.slice(0, fence.indent).trim() !== "") fence = undefined;
    if (fence) {
      if (closes(line, fence)) fence = undefined;
      continue;
    }
    fence = opening(line);
    if (!fence) {
      const prefix = prefixes.find((start) => written.slice(0, start.length).toLowerCase() === start.toLowerCase());
      if (prefix !== undefined) stamps.set(prefix.toLowerCase() + line.slice(prefix.length), line);
    }
  }
  return stamps;
}
