import { acted, type Call, type Outcome } from "../execution/frame.js";
import { settle } from "../execution/outcome.js";
import { runByTraits } from "../effects/program.js";
import type { Value } from "../types.js";
import { computed, splitting, textOf } from "../values/value.js";
import { launch } from "./launch.js";
import { substitute } from "./xargs.js";

/** Tests whose argument could be mistaken for an action: `-name -exec`. */
const TAKES_ARGUMENT = /^-(i?(l?name|path|wholename|regex)|printf|newer|samefile)$/;

/** `find -exec … ;` and `-exec … {} +`, with `-execdir`, `-ok` and `-okdir`. */
export function runFind(call: Call): Outcome {
  const { words, frame } = call;
  const own: Value[] = [];
  let { shell } = call;
  for (let index = 0; index < words.length; index++) {
    const action = textOf(words[index]) ?? "";
    if (!/^-(exec|ok)(dir)?$/.test(action)) {
      own.push(words[index] as Value);
      if (TAKES_ARGUMENT.test(action)) index++;
      continue;
    }
    const ends = (at: number): boolean =>
      textOf(words[at]) === ";" || (textOf(words[at]) === "+" && textOf(words[at - 1]) === "{}");
    const from = index + 1;
    for (index = from; index < words.length && !ends(index);) index++;
    const found = computed("find");
    const several = textOf(words[index]) === "+";
    const command = words
      .slice(from, index)
      .map((word) => (several && textOf(word) === "{}" ? splitting(found) : substitute(word, "{}", found)));
    const directory = action.endsWith("dir") ? computed("find") : undefined;
    if (command.length > 0)
      shell = settle(launch({ ...call, shell }, { command, directory, repeats: true }), frame) ?? shell;
  }
  return acted(settle(runByTraits({ ...call, shell, words: own }), frame) ?? shell, frame);
}
