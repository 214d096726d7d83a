// Every loop of the analysis is bounded by one of these. Reaching one ends in a gap, never in an exception.

/** Characters of source. */
export const LONGEST_SOURCE = 4 << 20;
/** Characters in one value. */
export const LONGEST_TEXT = 8 << 20;
/** Work in all, at the prices in budget/costs.ts. */
export const MOST_STEPS = 3_000_000;
/** Steps that repeated code may not use, so that the commands after it are still followed. */
export const RESERVED_STEPS = 500_000;
/** Steps that any source may use on repeated code, besides one for each of its characters. */
export const SPARE_STEPS = 10_000;
/** A longer source is a script, whose functions are called again and again, and gets more for each further character. */
export const LONGEST_COMMAND = 10_000;
export const STEPS_PER_SCRIPT_CHARACTER = 40;
/** Nodes of a syntax tree that take none of those steps: about 1 MB of ordinary commands. */
export const FREE_NODES = 700_000;
/** Characters of text that are split, searched or passed to programs, for each step that repeated code may use. */
export const BYTES_PER_STEP = 27;
/** And these besides, which cover the largest brace expansion. */
export const SPARE_BYTES = 1 << 20;
/** Text that is still worked on when those are used up. */
export const SHORT_TEXT = 256;
/** The values that a hole records as its inputs, out of a list of any length. */
export const MOST_INPUTS = 8;
/** Commands inside one another, through functions, substitutions and `eval`. */
export const DEEPEST_NESTING = 600;
/** Calls of one function inside itself. */
export const DEEPEST_RECURSION = 16;
/** Words from one brace expansion. */
export const MOST_BRACE_WORDS = 10_000;
/** A `for` over more words is analysed once, with its variable unknown. */
export const MOST_UNROLLED_ROUNDS = 256;
/** Definitions that one function name may have, on different paths. */
export const MOST_MEANINGS = 32;
/** Descriptors that are open at once, and characters in a path. The system's own limits are about the same. */
export const MOST_DESCRIPTORS = 256;
export const LONGEST_PATH = 4096;
/** About the characters of JSON in a part that is written out wherever it is referred to. A larger one is cut short. */
export const LARGEST_SHARED_JSON = 256 << 10;
/** Objects and lists inside one another in such a part. */
export const DEEPEST_SHARED_JSON = 128;
/** Arguments of an invocation that is such a part. */
export const MOST_SHARED_ARGUMENTS = 256;
