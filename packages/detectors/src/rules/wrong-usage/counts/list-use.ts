// Follows a list that gh prints through `--jq` and the pipeline, to what is concluded from it.
import type { Invocation } from "@foreshell/analysis";
import { filterOf, listUseOf, readingOf, textOf, type ListUse, type Paging } from "@foreshell/analysis/internal";

export interface Conclusion {
  /** How many there are, or whether a certain one is there. */
  readonly about: "count" | "absence";
  /** The invocation that draws it: gh itself with `--jq`, jq, wc or grep. */
  readonly by: Invocation;
  /** It is drawn from a whole array, and not line by line. */
  readonly fromArray: boolean;
}

/** These keep only some lines, on purpose. */
const SHORTENING = ["head", "tail"];
const TESTS = ["[", "[[", "test"];

function nextStage(call: Invocation): Invocation | undefined {
  return call.stdout.kind === "pipe" ? call.readers().find(({ index }) => index > call.index) : undefined;
}

function countsLines(call: Invocation): boolean {
  const reading = readingOf(call);
  if (call.program === "wc") return reading?.line.options.has("--lines", "-l") ?? false;
  return filterOf(call, reading)?.answers === true && reading?.line.options.has("-c") === true;
}

/** One page is enough to tell whether there is anything: `[ "$n" -gt 0 ]`. It is not for `[ "$n" -gt 50 ]`. */
function asksIfAny(call: Invocation, { size }: Paging): boolean {
  const tests = call.readers().filter(({ program = "" }) => TESTS.includes(program));
  return call.outputTested && !tests.some(({ argv }) => argv.some((word) => Number(textOf(word)) >= size));
}

function useOf(call: Invocation, paging: Paging): ListUse | undefined {
  const line = readingOf(call)?.line;
  if (!line) return undefined;
  if (call.program === "jq") {
    const readsOtherwise = line.operands.length > 1 || line.options.has("--slurp", "--null-input", "--raw-input");
    const filter = readsOtherwise ? undefined : textOf(line.operands[0]);
    return filter === undefined ? undefined : listUseOf(filter, paging.member);
  }
  const filter = line.options.last("--jq");
  if (filter) return filter.known ? listUseOf(filter.text, paging.member) : undefined;
  const printsJson = line.command === "api" || line.options.has("--json", "--format");
  return { gives: printsJson && !line.options.has("--template") ? "list" : "items", selects: false };
}

export function conclusionFrom(gh: Invocation, paging: Paging): Conclusion | undefined {
  let selects = false;
  let isJson = true;
  for (let call: Invocation | undefined = gh; call; call = nextStage(call)) {
    if (call === gh || (call.program === "jq" && isJson)) {
      const use = useOf(call, paging);
      if (!use) return undefined;
      selects ||= use.selects;
      isJson = use.gives === "list";
      if (use.gives === "test") return selects ? { about: "absence", by: call, fromArray: true } : undefined;
      if (use.gives === "count")
        return selects || !asksIfAny(call, paging) ? { about: "count", by: call, fromArray: true } : undefined;
    } else {
      const filter = filterOf(call, readingOf(call));
      if (!filter || SHORTENING.includes(call.program ?? "")) return undefined;
      selects ||= filter.selections.length > 0;
      // gh prints JSON on one line, so no limit makes a count of its lines right.
      if (isJson && countsLines(call)) return undefined;
      isJson &&= !filter.reshapes;
      if (countsLines(call))
        return selects || !asksIfAny(call, paging) ? { about: "count", by: call, fromArray: false } : undefined;
    }
    const statusAnswers = call !== gh && call.status.kind === "test";
    if (selects && (statusAnswers || call.outputTested)) return { about: "absence", by: call, fromArray: false };
  }
  return undefined;
}
