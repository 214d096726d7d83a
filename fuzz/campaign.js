import { runInThisContext } from "node:vm";
import { check } from "@foreshell/detectors";
import { disagreements, fitsBash } from "./bash.js";
import { generator, mutate, mutatePayload, pick, shrink } from "./mutations.js";
import { checkCommand, checkPayload, everyDetector } from "./properties.js";
import { findSlowestRepeated } from "./repeated.js";
import { commandSeeds, corpusSeeds, MULTIPLYING, payloadSeeds } from "./seeds.js";
import { findSlowest } from "./slowest.js";

const BATCH = 100;
const HANG = "takes over a second";
const SHOWN_PER_KIND = 3;

/** What `property` throws for each input. Only a script's timeout can stop a loop that never ends. */
async function faults(property, inputs) {
  const fault = (input) => property(input).catch((error) => error);
  globalThis.runBatch = () => inputs.map(fault);
  try {
    return await Promise.all(runInThisContext("runBatch()", { timeout: 1000 }));
  } catch (error) {
    if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    if (inputs.length === 1) return [new Error(HANG)];
    const results = [];
    for (const input of inputs) results.push(...(await faults(property, [input])));
    return results;
  }
}

const kindOf = (error) => error && String(error.message).split(': "')[0].replace(/\d+/g, "N");

async function fuzz(name, runs, next, property) {
  const counts = new Map();
  for (let done = 0; done < runs; done += BATCH) {
    const inputs = Array.from({ length: Math.min(BATCH, runs - done) }, next);
    for (const [index, error] of (await faults(property, inputs)).entries()) {
      if (!error) continue;
      const kind = kindOf(error);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      if (counts.get(kind) > SHOWN_PER_KIND) continue;
      const firstFailing = async (texts) => {
        for (const [at, text] of texts.entries()) if (kindOf((await faults(property, [text]))[0]) === kind) return at;
        return -1;
      };
      const shrunk = await shrink(inputs[index], firstFailing, kind === HANG ? 8 : undefined);
      console.log(`${kind}: ${JSON.stringify(shrunk)}`);
      if (counts.get(kind) === 1 && kind !== HANG) console.log(error.stack.split("\n").slice(1, 6).join("\n"));
    }
  }
  return summarize(name, runs, counts);
}

async function compare(runs, next) {
  const counts = new Map();
  for (let done = 0; done < runs;) {
    const inputs = Array.from({ length: BATCH * 5 }, next)
      .filter(fitsBash)
      .slice(0, runs - done);
    done += inputs.length;
    for (const [index, kind] of disagreements(inputs).entries()) {
      if (!kind) continue;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      const firstFailing = (texts) => {
        for (let at = 0; at < texts.length; at += 8) {
          const found = disagreements(texts.slice(at, at + 8)).indexOf(kind);
          if (found >= 0) return at + found;
        }
        return -1;
      };
      // One kind here has many causes, so each input is shown.
      console.log(`${kind}: ${JSON.stringify(await shrink(inputs[index], firstFailing, 40))}`);
    }
  }
  return summarize("comparisons with bash -n", runs, counts);
}

function summarize(name, runs, counts) {
  const failed = [...counts.values()].reduce((sum, count) => sum + count, 0);
  console.log(`${runs} ${name}, ${failed} failed`);
  for (const [kind, count] of counts) console.log(`  ${count} × ${kind}`);
  return failed;
}

/** Prints each failure as it is found, and returns their number. */
export async function campaign({ runs, bash, slow, repeated, seed, shell, corpora }) {
  const pools = [...commandSeeds(seed, 3000, shell), ...corpora.map(corpusSeeds)].filter((pool) => pool.length > 0);
  const payloads = payloadSeeds();
  // Each stage starts the sequence anew, so bash sees the first of the same commands.
  const commands =
    (random = generator(seed)) =>
    () =>
      mutate(random, pick(random, pools));
  const random = generator(seed);
  const searching = generator(seed);
  const checkAll = (source) => check(source, { ...everyDetector, shell });
  await findSlowest({
    runs: slow,
    fresh: () => mutate(searching, pick(searching, [...pools, MULTIPLYING])),
    mutated: (pool) => mutate(searching, pool),
    check: checkAll,
  });
  await findSlowestRepeated({ runs: repeated, pick: (items) => pick(searching, items), check: checkAll });
  return (
    (await fuzz(`commands of ${shell}`, runs, commands(), (source) => checkCommand(source, shell))) +
    (await fuzz("payloads", runs, () => mutatePayload(random, payloads), checkPayload)) +
    (await compare(bash, commands()))
  );
}
