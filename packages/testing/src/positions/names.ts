export const CODE_POSITIONS = [
  "later-line",
  "after-operator",
  "after-comment",
  "after-heredoc",
  "subshell",
  "group",
  "if-branch",
  "called-function",
  "substitution",
  "bash-c",
  "eval",
  "wrapper",
  "written-script",
  "continued-lines",
  "requoted",
  "variable",
] as const;

/** Code positions that are tried when the shell is zsh. There `zsh-c` takes the place of `bash-c`. */
export const ZSH_POSITIONS = [
  "zsh-c",
  "anonymous-function",
  "always-block",
  "short-form",
  "flagged-substitution",
  "precommand",
] as const;

/** Code positions that are tried on request, as they may change a command's user, input or exit status. */
export const LAUNCHER_POSITIONS = ["launcher", "xargs", "find-exec"] as const;

export const DATA_POSITIONS = [
  "quoted-heredoc",
  "single-quotes",
  "double-quotes",
  "comment",
  "commit-message",
  "uncalled-function",
] as const;

/** Beside a command that the hook approves. Only for a case that must not be approved. */
export const COVER_POSITIONS = ["after-approved", "before-approved", "inside-approved"] as const;

/** The case both as text and as code. Only for a case that must be rewritten. */
export const MIXED_POSITION = "beside-text";

/** A place where the shell runs a command, once and with the same arguments. */
export type CodePosition = (typeof CODE_POSITIONS | typeof ZSH_POSITIONS | typeof LAUNCHER_POSITIONS)[number];
/** A place where a command is only text. */
export type DataPosition = (typeof DATA_POSITIONS)[number];
export type Position = CodePosition | DataPosition;

/** With those that only the cases of a hook are put in. */
export type AnyPosition = Position | (typeof COVER_POSITIONS)[number] | typeof MIXED_POSITION;

export function isData(position: AnyPosition): position is DataPosition {
  return DATA_POSITIONS.some((name) => name === position);
}

/** Throws on a name that is no position. */
export function positionNamed(name: string): AnyPosition {
  const all: AnyPosition[] = [
    ...CODE_POSITIONS,
    ...ZSH_POSITIONS,
    ...LAUNCHER_POSITIONS,
    ...DATA_POSITIONS,
    ...COVER_POSITIONS,
    MIXED_POSITION,
  ];
  const position = all.find((known) => known === name);
  if (!position) throw new Error(`unknown position ${JSON.stringify(name)}; the positions are ${all.join(", ")}`);
  return position;
}
