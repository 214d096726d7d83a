// Lets a command that only reads files of the project run without a question.
const { runHook, textOf, within } = require("foreshell/hook");

// Effects are about files and the network, so `kill` has none. Name the programs too.
const READERS = "cat cd cut diff echo find git grep head jq ls pwd rg sed sort tail true uniq wc".split(" ");

runHook({
  detectors: [],
  env: ["PATH"],
  decide({ analysis: { invocations, effects }, projectRoot }) {
    const isReader = (call) => READERS.includes(textOf(call.argv[0])) && textOf(call.env("PATH")) === process.env.PATH;
    const allKnown = invocations.length > 0 && invocations.every(isReader);
    const onlyReads = effects.every((effect) => effect.op === "read" && within(effect, projectRoot) === "yes");
    if (allKnown && onlyReads) return { action: "approve", reason: "It only reads the project's files." };
  },
});
