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

export const DATA_POSITIONS = [
  "quoted-heredoc",
  "single-quotes",
  "double-quotes",
  "comment",
  "commit-message",
  "uncalled-function",
] as const;

/** A place where bash runs a command, once and with the same arguments. */
export type CodePosition = (typeof CODE_POSITIONS)[number];
/** A place where a command is only text. */
export type DataPosition = (typeof DATA_POSITIONS)[number];
export type Position = CodePosition | DataPosition;

export function isData(position: Position): position is DataPosition {
  return DATA_POSITIONS.some((name) => name === position);
}

/** Throws on a name that is no position. */
export function positionNamed(name: string): Position {
  const all = [...CODE_POSITIONS, ...DATA_POSITIONS];
  const position = all.find((known) => known === name);
  if (!position) throw new Error(`unknown position ${JSON.stringify(name)}; the positions are ${all.join(", ")}`);
  return position;
}
