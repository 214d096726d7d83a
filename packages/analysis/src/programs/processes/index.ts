// Programs that look at processes and at the system, or send signals. Few of them touch a file.
import type { Catalogue } from "../description.js";
import { date } from "./date.js";
import { IDENTITY } from "./identity.js";
import { MONITORS } from "./monitors.js";
import { pgrep, pidwait, pkill } from "./pgrep.js";
import { ps } from "./ps.js";
import { fuser, kill, killall, killall5, taskkill } from "./signals.js";
import { sleep } from "./sleep.js";
import { SYSTEM } from "./system.js";

export const PROCESSES: Catalogue = {
  ...{ pgrep, pkill, pidwait, ps, kill, killall, killall5, taskkill, fuser, sleep, date },
  "taskkill.exe": taskkill,
  gdate: () => ({ ...date(), bsd: undefined }),
  ...MONITORS,
  ...IDENTITY,
  ...SYSTEM,
};
