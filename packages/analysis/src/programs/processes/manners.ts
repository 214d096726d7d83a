import type { Manner } from "../description.js";

/** It prints something about the system. */
export const REPORTS: Manner = { ignoresInput: true };

/** Its exit status tells whether it found anything. */
export const SEARCHES: Manner = { ignoresInput: true, asks: true };
