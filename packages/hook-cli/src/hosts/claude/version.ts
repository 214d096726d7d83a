// Which Claude Code started the hook. Its payload does not say.

/** As in `claude-code_2-1-358_harness` and `claude-code/2.1.120/harness`. A program that the agent starts is given another ending. */
const OWN_HOOK = /^claude-code[_/](\d+)[-.](\d+)[-.](\d+)[_/]harness$/;

/** Undefined when the environment names no version. */
export function isAtLeast(first: readonly number[]): boolean | undefined {
  const agent = process.env.AI_AGENT;
  const version = agent && OWN_HOOK.exec(agent)?.slice(1);
  if (!version) return undefined;
  const differences = first.map((part, index) => Number(version[index]) - part);
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}
