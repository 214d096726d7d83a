// The edits that make backticks and dollar signs plain text.
import { quote, type Span, type WordPart } from "@foreshell/lexer";
import type { Edit } from "../../shared/correction.js";
import { nodesOf } from "../../shared/written.js";
import type { Context } from "../../types.js";

/** An escaped character, a variable with its name, or another character that is special in double quotes. */
const SPECIAL = /\\[^]|\$\{?(\w+)|[`$"]/g;
/** What a quoted delimiter would change in a heredoc, besides its backticks. */
const EXPANDED = /[\\$]/;
const POSITION = /^\d+$/;

function variablesSet(context: Context<unknown>): Set<string> {
  return new Set(
    nodesOf(context).flatMap((node) => (node.kind === "assignment" || node.kind === "for" ? node.name : [])),
  );
}

/** A code span is shown as written, except for a variable that the command sets: `` v=2; … "Tagged `$v`" ``. */
function escaped(text: string, inHeredoc: boolean, variables: ReadonlySet<string>): string {
  return text.replace(SPECIAL, (special: string, name: string | undefined) => {
    const stays = special.startsWith("\\") || variables.has(name ?? "") || (inHeredoc && special === '"');
    return stays ? special : `\\${special}`;
  });
}

function isBackticks(part: WordPart): boolean {
  return part.kind === "substitution" && part.opener === "`";
}

/** Someone who wrote one code span or one price in a text meant the others there in the same way. */
function withTheirLike(found: readonly WordPart[], parts: readonly WordPart[]): WordPart[] {
  const hasSpan = found.some(isBackticks);
  const hasAmount = !found.every(isBackticks);
  const isAmount = (part: WordPart): boolean => part.kind === "parameter" && !part.braced && POSITION.test(part.name);
  return parts.filter((part) => (hasSpan && isBackticks(part)) || (hasAmount && isAmount(part)));
}

/** Takes where each expansion starts. Undefined if one is not in the source's own tree, as in `sh -c '…'`. */
export function keepAsText(starts: ReadonlySet<number>, context: Context<unknown>): Edit[] | undefined {
  const textOf = ({ start, end }: Span): string => context.source.slice(start, end);
  const variables = variablesSet(context);
  const edits: Edit[] = [];
  let found = 0;
  for (const node of nodesOf(context)) {
    const holder = node.kind === "redirect" ? node.heredoc : node;
    if (!holder || node.kind === "heredoc" || !("parts" in holder)) continue;
    const own = holder.parts.filter(
      (part) => (isBackticks(part) || part.kind === "parameter") && starts.has(part.start),
    );
    if (own.length === 0) continue;
    found += own.length;
    // It lies between backticks that become text as a whole.
    if (edits.some(({ start, end }) => start <= node.start && node.end <= end)) continue;
    const spans = withTheirLike(own, holder.parts);
    if (node.kind === "redirect" && !EXPANDED.test(textOf(holder))) {
      edits.push({ start: node.target.start, end: node.target.end, text: `'${textOf(node.target)}'` });
      continue;
    }
    for (const span of spans) {
      const text = node.kind === "word" ? quote(textOf(span)) : escaped(textOf(span), holder !== node, variables);
      edits.push({ start: span.start, end: span.end, text });
    }
  }
  return found === starts.size ? edits : undefined;
}
