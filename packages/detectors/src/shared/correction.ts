// The whole command, corrected, as a remedy for a fix.
import type { Span } from "@foreshell/lexer";
import { fenced, remedy } from "./wording.js";

/** Puts `text` in place of a span of the source. An empty span inserts. */
export interface Edit extends Span {
  readonly text: string;
}

/** Beyond this, repeating the command costs the agent more than finding the place does. */
const LONGEST_COMMAND = 1500;
const MOST_CHANGES = 6;
const LONGEST_CHANGE = 600;
/** How much unchanged text stands on each side of a change. */
const MARGIN = 40;
/** What the hook shows as an escape, so that it could not be pasted: any control but a tab and a line break. */
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;
/** Half of a character, left by a cut. */
const LONE_SURROGATE = /\p{Surrogate}/gu;
const ONLY_CHANGES = "The command is not repeated here in full. Make this change, and keep the rest:";

/** In source order, each once: an unrolled loop asks for one edit many times. Insertions at one place keep their order. */
function ordered(edits: readonly Edit[]): Edit[] {
  const distinct = new Map(edits.map((edit) => [`${edit.start} ${edit.end} ${edit.text}`, edit]));
  return [...distinct.values()].sort((left, right) => left.start - right.start || left.end - right.end);
}

/** The part of the source `within` a span, with the edits made. Throws if two of them overlap. */
export function applyEdits(
  source: string,
  edits: readonly Edit[],
  within: Span = { start: 0, end: source.length },
): string {
  let written = "";
  let done = within.start;
  for (const { start, end, text } of ordered(edits)) {
    if (start < done) throw new Error(`two edits overlap at offset ${start}`);
    written += source.slice(done, start) + text;
    done = end;
  }
  return written + source.slice(done, within.end);
}

/** Edits that lie close together are shown as one change. */
function changesOf(edits: readonly Edit[]): Edit[][] {
  const changes: Edit[][] = [];
  let end = -Infinity;
  for (const edit of ordered(edits)) {
    if (edit.start - end > 2 * MARGIN) changes.push([]);
    changes.at(-1)?.push(edit);
    end = edit.end;
  }
  return changes;
}

function marked(mark: string, text: string): string {
  const half = LONGEST_CHANGE / 2;
  const short = text.length > LONGEST_CHANGE ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return `${mark} ${short.replace(LONE_SURROGATE, "").replaceAll("\n", `\n${mark} `)}`;
}

/** One change as a diff, with a little of its first and last line around it. */
function showChange(source: string, edits: readonly Edit[]): string {
  const start = edits[0]?.start ?? 0;
  const end = edits.at(-1)?.end ?? 0;
  const before = source.slice(Math.max(0, start - MARGIN), start).split("\n");
  const after = source.slice(end, end + MARGIN).split("\n");
  const around = (text: string): string => `${before.at(-1)}${text}${after[0]}`;
  const corrected = applyEdits(source, edits, { start, end });
  return `${marked("-", around(source.slice(start, end)))}\n${marked("+", around(corrected))}`;
}

/** Whether a correction of this command shows all of it. */
export function isRepeatable(source: string): boolean {
  return source.length <= LONGEST_COMMAND && !UNPRINTABLE.test(source);
}

/** A line of prose, then the whole command with the edits made; of a very long command, only what changes. */
export function correction(prose: string, source: string, edits: readonly Edit[]): string {
  if (isRepeatable(source)) return remedy(prose, applyEdits(source, edits));
  const changes = changesOf(edits);
  const shown = changes.slice(0, MOST_CHANGES).map((change) => showChange(source, change));
  if (changes.length > MOST_CHANGES) shown.push(`and likewise in ${changes.length - MOST_CHANGES} more places`);
  return `${prose.replace(/:$/, ".")} ${ONLY_CHANGES}\n${fenced("diff", shown.join("\n"))}`;
}
