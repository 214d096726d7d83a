// What the other packages of Foreshell use. Only what index.ts passes on is public; the rest may change in any release.
export { analyze } from "./analyze.js";
export { parseOptions } from "./options.js";
export { describeHole } from "./values/describe.js";
export * from "./values/value.js";
export { onlyHole, unglobbed } from "./values/parts.js";
export { readingOf } from "./invocation.js";
export type { Action } from "./programs/actions.js";
export type { CommandLine, Step } from "./programs/description.js";
export { variableSet } from "./programs/environment.js";
export { isBsd, withWords, type Reading } from "./programs/reading.js";
export type { Pattern } from "./programs/pattern.js";
export { processSearchOf, type ProcessSearch } from "./programs/processes/pgrep.js";
export { listingOf, type Listing } from "./programs/processes/ps.js";
export { secondsIn, secondsSlept } from "./programs/processes/sleep.js";
export { asksAboutInput, filterOf, type Selection } from "./programs/line-filters.js";
export { rawQueryOf } from "./programs/text/jq-query.js";
export { curlRequests, type CurlRequest } from "./programs/network/curl-requests.js";
