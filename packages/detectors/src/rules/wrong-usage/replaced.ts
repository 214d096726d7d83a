// Claude Code's shell has functions that run ugrep for `grep` and bfs for `find`. Both take more options than the system's.
import type { Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import type { Context } from "../../types.js";

/** With one of these, the function runs the system's grep after all. */
const FOR_SYSTEM_GREP = /^(?:-(?!-).*[Zz]|--null(?:-data)?$)/;

export function isReplaced({ argv, via }: Invocation, { replacesGrepAndFind }: Context<unknown>): boolean {
  // Neither `xargs` nor another shell sees the functions.
  if (!replacesGrepAndFind || via.some(({ kind }) => kind === "wrapper" || kind === "shell")) return false;
  const [name, ...rest] = argv.map((word) => textOf(word) ?? "");
  return name === "find" || (name === "grep" && !rest.some((text) => FOR_SYSTEM_GREP.test(text)));
}
