import { answer } from "../execution/branches.js";
import { acted, ENDED, type Call, type Outcome } from "../execution/frame.js";
import { eachState } from "../execution/outcome.js";
import { evaluate } from "../expansion/arithmetic.js";
import { Expander } from "../expansion/words.js";
import { fork, shellWith } from "../state/shell.js";
import { computed, isAssumed, textOf } from "../values/value.js";
import { assignNamed } from "../execution/assignment.js";

/** A status is one byte: `exit 256` succeeds. */
const STATUSES = 256;

/** How `exit N` or `return N` ends. Without a known number it may be either way. */
function ending({ words, invocation, shell, frame }: Call): Outcome {
  const passesOn = !words[0] || frame.run.isLatestStatus(words[0], shell.paths);
  shell.paths = (passesOn ? shell.paths : shell.paths.eitherWay()).past(invocation.index);
  const code = textOf(words[0]);
  shell.last = frame.run.graph.union(shell.last, frame.run.examine(words));
  if (code === undefined || !/^\d+$/.test(code)) return { ok: shell, fail: shell };
  const succeeds = Number(code) % STATUSES === 0;
  shell.paths = succeeds ? shell.paths.succeed() : shell.paths.fail();
  return succeeds ? { ok: shell, fail: undefined } : { ok: undefined, fail: shell };
}

/** The path goes no further here. If the name came from a variable that a failure would change, it might. */
function ended({ invocation, shell }: Call): Outcome {
  const doubtful = invocation.argv.slice(0, 1).some(isAssumed);
  return doubtful ? { ok: shellWith(shell, { unlikely: true }), fail: undefined } : ENDED;
}

export function exit(call: Call): Outcome {
  call.frame.process.exits.push(ending(call));
  return ended(call);
}

export function returnFrom(call: Call): Outcome {
  const { shell, frame } = call;
  // Outside a function bash reports an error and goes on; other shells stop.
  if (!frame.returns && frame.process.dialect.returnExits) return exit(call);
  if (!frame.returns) {
    shell.paths = shell.paths.past(call.invocation.index).fail();
    return { ok: undefined, fail: shell };
  }
  frame.returns.push(ending(call));
  return ended(call);
}

export function leaveLoop(call: Call): Outcome {
  const { name, words, shell, frame } = call;
  if (!frame.loop) return acted(shell, frame);
  const levels = words.length === 0 ? 1 : Number(textOf(words[0]));
  shell.paths = shell.paths.succeed();
  let level = 1;
  for (let loop: typeof frame.loop | undefined = frame.loop; loop; loop = loop.outer, level++) {
    const meant = !(levels >= 1) || level === levels || (level < levels && !loop.outer);
    if (meant) (name === "break" ? loop.breaks : loop.continues).push(fork(shell));
  }
  return ended(call);
}

/** Its status stands for itself, and for any status that it tests: `a; [ $? = 0 ]`. */
export function test({ words, shell, frame }: Call): Outcome {
  const own = shell.last;
  const outcome = answer(words, undefined, shell, frame);
  return eachState(outcome, (state) => (state.last = state.stages = frame.run.graph.union(own, state.last)));
}

export function letArithmetic({ words, invocation, shell, frame }: Call): Outcome {
  const expander = new Expander(shell, frame);
  return answer(
    words.map((word) => evaluate(word, expander, invocation.span)),
    undefined,
    shell,
    frame,
  );
}

export function wait({ words, invocation, shell, frame }: Call): Outcome {
  if (words.length === 0) {
    if (!frame.process.disowned) shell.files = shell.files.settle();
    return acted(shell, frame);
  }
  const named = words[words.findIndex((word) => textOf(word) === "-p") + 1];
  if (named && named !== words[0]) assignNamed(named, computed("wait"), new Expander(shell, frame), invocation.span);
  shell.last = shell.stages = frame.run.graph.union(shell.last, shell.jobs);
  return acted(shell, frame);
}
