// `gh … --json` with a field that gh lacks. Releases add fields, so only a known confusion or a near miss is reported.
import type { Invocation, Value } from "@foreshell/analysis";
import { jsonFieldsOf, textOf, type CommandLine, type Instead, type JsonFields } from "@foreshell/analysis/internal";
import type { Edit } from "../../../shared/correction.js";
import { excerpt } from "../../../shared/wording.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import type { Fault } from "./fault.js";

/** Short names that differ by one letter are different words. */
const SHORTEST_NEAR_MISS = 5;
/** It needs no quotes: `number,title`. */
const PLAIN_LIST = /^[\w,-]+$/;

function folded(name: string): string {
  return name.replace(/[_-]/g, "").toLowerCase();
}

/** They are the same but for one letter that is added, dropped or changed. */
function isNear(left: string, right: string): boolean {
  if (left.length < right.length) return isNear(right, left);
  if (left.length < SHORTEST_NEAR_MISS) return left === right;
  let same = 0;
  while (same < right.length && left[same] === right[same]) same++;
  return left.slice(same + 1) === right.slice(left.length === right.length ? same + 1 : same);
}

function insteadOf(name: string, { names, confusions }: JsonFields): Instead | undefined {
  if (names.includes(name)) return undefined;
  const given = folded(name);
  const confusion = [...confusions].find(([confused]) => folded(confused) === given);
  if (confusion) return confusion[1];
  const field = names.find((each) => folded(each) === given) ?? names.find((each) => isNear(folded(each), given));
  return field === undefined ? undefined : { field };
}

/** Undefined when something may go on to read a field by its wrong name. */
function renamings(
  gh: Invocation,
  line: CommandLine,
  wrong: ReadonlyMap<string, Instead>,
  context: Context<unknown>,
): Edit[] | undefined {
  const mayNameOne = (word: Value): boolean =>
    !word.known || [...wrong.keys()].some((name) => word.text.includes(name));
  const filters = [...line.options.all("--jq"), ...line.options.all("--template")];
  if (gh.stdout.kind !== "caller" || filters.some(mayNameOne)) return undefined;
  if ([...wrong.values()].some((instead) => "command" in instead)) return undefined;
  const rename = (name: string): string => {
    const instead = wrong.get(name);
    return instead && "field" in instead ? instead.field : name;
  };
  const lists = line.options.all("--json").map(textOf);
  const list = lists.length === 1 ? lists[0] : undefined;
  const [word, another] = wordsOf(commandOf(gh, context)).filter((each) => plainText(each) === list);
  if (!list || !word || another || !PLAIN_LIST.test(list)) return undefined;
  return [{ start: word.start, end: word.end, text: [...new Set(list.split(",").map(rename))].join(",") }];
}

export function wrongField(gh: Invocation, line: CommandLine, context: Context<unknown>): Fault | undefined {
  const fields = line.options.has("--json") ? jsonFieldsOf(line.command) : undefined;
  if (!fields) return undefined;
  const wrong = new Map<string, Instead>();
  for (const name of line.options.all("--json").flatMap((list) => textOf(list)?.split(",") ?? [])) {
    const instead = insteadOf(name, fields);
    if (instead) wrong.set(name, instead);
  }
  if (wrong.size === 0) return undefined;
  const names = [...wrong.keys()].map((name) => `\`${excerpt(name)}\``).join(" or ");
  const cures = [...wrong].map(([name, instead]) =>
    "field" in instead ? `\`${instead.field}\` in place of \`${name}\`` : `\`${instead.command}\` for \`${name}\``,
  );
  return {
    kind: "json-field",
    message: `\`gh ${line.command} --json\` has no field ${names}, so it fails and prints none of the others.`,
    advice: `Use ${cures.join(", and ")}`,
    edits: renamings(gh, line, wrong, context),
  };
}
