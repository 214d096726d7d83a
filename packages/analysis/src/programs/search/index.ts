// Programs that look for text or for files.
import type { Catalogue } from "../description.js";
import { fd } from "./fd.js";
import { find, locate } from "./find.js";
import { grep } from "./grep.js";
import { ack, ag, rg } from "./searchers.js";

export const SEARCH: Catalogue = {
  grep,
  egrep: grep,
  fgrep: grep,
  zgrep: grep,
  ggrep: () => ({ ...grep(), bsd: undefined }),
  rg,
  ag,
  ack,
  find,
  gfind: find,
  fd,
  fdfind: fd,
  locate,
};
