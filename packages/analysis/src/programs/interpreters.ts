// Programs that read their code from stdin when they are given no script, or `-` for one.

/** Such as the `3.12` of `python3.12`. */
const VERSION = /[\d.]+$/;

/** The option with which such a program takes its code as an argument. Undefined for any other program. */
export function codeOptionOf(program: string): string | undefined {
  switch (program.replace(VERSION, "")) {
    case "python":
    case "bash":
    case "zsh":
    case "sh":
      return "-c";
    case "node":
    case "perl":
    case "ruby":
      return "-e";
    default:
      return undefined;
  }
}
