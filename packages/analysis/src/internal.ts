// What the other packages of Foreshell use. Only what index.ts passes on is public; the rest may change in any release.
export { analyze } from "./analyze.js";
export { parseOptions } from "./options.js";
export { describeHole } from "./values/describe.js";
export * from "./values/value.js";
export { onlyHole, unglobbed } from "./values/parts.js";
