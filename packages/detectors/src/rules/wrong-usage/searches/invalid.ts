import { known } from "@foreshell/analysis/internal";
import { cure, type Fault, type Subject } from "./fault.js";
import { flawOf, mayBeFlawed } from "./validity.js";

export function invalidPattern({ reading: { line }, search: { dialect, patterns } }: Subject): Fault | undefined {
  const multiline = line.options.has("--multiline", "--null-data");
  for (const { text, word, replaced } of patterns) {
    const flaw = dialect && word.known && mayBeFlawed(text) ? flawOf(text, dialect, multiline) : undefined;
    if (!flaw) continue;
    const fault = {
      kind: "invalid-pattern",
      problem: `rejects its pattern: ${flaw.reason}`,
      outcome: "fails",
    } as const;
    const [first] = line.words;
    // One option for the whole command line would change its other patterns too.
    const mayAddOption = flaw.option !== "-E" || patterns.length === 1;
    if (flaw.option && first && mayAddOption)
      return { ...fault, advice: `Add \`${flaw.option}\``, cure: cure(first, known(flaw.option), first) };
    if (flaw.mended === undefined) return { ...fault, advice: "Correct the pattern" };
    return {
      ...fault,
      advice: "Write that character so that it stands for itself",
      cure: cure(word, replaced(flaw.mended)),
    };
  }
  return undefined;
}
