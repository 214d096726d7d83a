// The prices that the budget is charged. They follow the memory that a thing keeps, or the time that it takes.

/** A step is about 100 bytes that are kept, or half a microsecond. A plain command takes about ten. */
export const STEPS = {
  statement: 2,
  invocation: 6,
  argument: 1 / 2,
  /** The states after an item of a chain, or a clause of a `case`, are kept to the construct's end. */
  chainItem: 4,
  caseClause: 14,
  /** A jump out of a loop, for each loop that it leaves. */
  jump: 1,
  frame: 1,
  viaStep: 1 / 8,
  shellCopy: 1,
  mergedListItem: 1 / 4,
  storeBranch: 1,
  descriptorTable: 2,
  copiedDescriptor: 1 / 2,
  mergedDescriptor: 1,
  fileWrite: 6,
  path: 2,
  pathCharacter: 1 / 64,
  /** One of the values that a word may stand for. */
  alternative: 3,
  /** Paid ahead by a function that calls itself, since each level is followed to its end once it is begun. */
  recursedCharacter: 8,
  skippedEffect: 1 / 8,
  comparedEffect: 8,
  hole: 1,
  piece: 1 / 16,
  markedValue: 2,
  mark: 1 / 8,
  word: 1 / 4,
  wordPart: 1,
  field: 1,
  /** Unlike the source, code that is put together at run time may be parsed any number of times. */
  parsedCharacter: 1 / 2,
  /** For each node of a syntax tree beyond `FREE_NODES`. */
  treeNode: 2,
} as const;

/** Work on text, in terms of characters that are only copied. */
export const BYTES = {
  /** A character that is split, formatted or evaluated. */
  scannedCharacter: 8,
  parsedCharacter: 4,
  /** One character against one place in a pattern. */
  patternStep: 16,
  listItem: 8,
  copiedElement: 4,
  field: 32,
  braceWord: 64,
  wrappedArgument: 16,
  exportedFunction: 64,
  /** A variable whose text is evaluated as arithmetic. */
  nestedExpression: 256,
} as const;
