/** What a program searches lines for. */
export interface Pattern {
  readonly text: string;
  /** "basic" and "extended" are those of POSIX. */
  readonly syntax: "basic" | "extended" | "perl" | "fixed";
  readonly ignoreCase?: boolean;
  /** It has to match a whole line, or a whole word. */
  readonly whole?: "line" | "word";
}
