// What differs between the shells. The scanner carries one of these, and shared code asks it instead of the shell's name.

export interface Dialect {
  readonly name: "bash" | "zsh";
}

export const BASH: Dialect = { name: "bash" };
