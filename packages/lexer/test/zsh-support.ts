import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";

export const ZSH = { shell: "zsh" } as const;

export function zsh(script: string, input = "") {
  const env = { PATH: process.env.PATH, LC_ALL: "C.UTF-8", HOME: "/home/me" };
  return spawnSync("zsh", ["-fc", script], { input, env, cwd: tmpdir(), encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

// As a function's body, a text is parsed and not run. Zsh then prints it in its standard form.
const DEFINE_EACH = `for text in "\${(@0)"$(cat; print -n .)"}"; do
  unset 'functions[f]'
  { functions[f]=$text } always { TRY_BLOCK_ERROR=0 }
  print -rn -- $+functions[f]\${functions[f]//$'\\0'}$'\\0'
done 2>/dev/null`;

/** Each text as zsh prints it, or null if zsh rejects it. */
export function zshForms(texts: string[]) {
  const answers = zsh(DEFINE_EACH, texts.map((text) => `${text}\0`).join("")).split("\0");
  if (answers.length !== texts.length + 2) throw new Error(`zsh stopped at ${texts[answers.length - 1]}`);
  return texts.map((_, index) => (answers[index].startsWith("1") ? answers[index].slice(1) : null));
}
