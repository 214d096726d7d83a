// The edits that make backticks plain text.
import { quote, type Span } from "@foreshell/lexer";
import type { Edit } from "../../shared/correction.js";
import { nodesOf } from "../../shared/written.js";
import type { Context } from "../../types.js";

/** An escaped character, a variable with its name, or another character that is special in double quotes. */
const SPECIAL = /\\[^]|\$\{?(\w+)|[`$"]/g;
/** What a quoted delimiter would change in a heredoc, besides its backticks. */
const EXPANDED = /[\\$]/;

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

/** Takes where each substitution starts. Undefined if one is not in the source's own tree, as in `sh -c '…'`. */
export function keepAsText(starts: ReadonlySet<number>, context: Context<unknown>): Edit[] | undefined {
  const textOf = ({ start, end }: Span): string => context.source.slice(start, end);
  const variables = variablesSet(context);
  const edits: Edit[] = [];
  let found = 0;
  for (const node of nodesOf(context)) {
    const holder = node.kind === "redirect" ? node.heredoc : node;
    if (!holder || node.kind === "heredoc" || !("parts" in holder)) continue;
    const spans = holder.parts.filter((part) => part.kind === "substitution" && starts.has(part.start));
    if (spans.length === 0) continue;
    found += spans.length;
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
