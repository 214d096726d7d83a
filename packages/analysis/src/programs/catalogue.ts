// Every described program. A description is built when its program is first seen, and never changes after that.
import { ARCHIVES } from "./archives/index.js";
import { CONTAINERS } from "./containers/index.js";
import { Described, entryOf } from "./described.js";
import type { Catalogue } from "./description.js";
import { FILES } from "./files/index.js";
import { GH } from "./gh/index.js";
import { GIT } from "./git/index.js";
import { LAUNCHERS } from "./launchers/index.js";
import { NETWORK_CLIENTS } from "./network/index.js";
import { PROCESSES } from "./processes/index.js";
import { SEARCH } from "./search/index.js";
import { SHELLS } from "./shells.js";
import { TEXT } from "./text/index.js";
import { TOOLCHAINS } from "./toolchains/index.js";

/** Each is a function, so that the hook loads only the one that has the name. */
const FAMILIES: readonly (() => Catalogue)[] = [
  () => GIT,
  () => GH,
  () => SEARCH,
  () => TEXT,
  () => TOOLCHAINS,
  () => FILES,
  () => LAUNCHERS,
  () => SHELLS,
  () => PROCESSES,
  () => NETWORK_CLIENTS,
  () => CONTAINERS,
  () => ARCHIVES,
];

/** `python3.12` and `pip3` are `python` and `pip`. */
const VERSION_SUFFIX = /(?<=^[a-z]+)\d[\d.]*$/;

/** Null for a name that is not described. */
const built = new Map<string, Described | null>();
/** Commands can name any number of those, and a longer name would keep the command that it was cut from. */
const MOST_REMEMBERED = 1024;
const LONGEST_REMEMBERED = 12;

/** For each family, its names, with a blank before and after each. */
let index: readonly string[] | undefined;

function namesByFamily(): string[] {
  "use precomputed";
  return FAMILIES.map((family) => ` ${Object.keys(family()).join(" ")} `);
}

function build(name: string): Described | undefined {
  const wanted = ` ${name} `;
  const family = FAMILIES[(index ??= namesByFamily()).findIndex((names) => names.includes(wanted))];
  const describe = entryOf(family?.(), name);
  return describe && new Described(describe());
}

function withoutVersion(name: string): Described | undefined {
  const plain = "0123456789.".includes(name.slice(-1)) ? name.replace(VERSION_SUFFIX, "") : name;
  return plain === name ? undefined : entryOf(TOOLCHAINS, plain) && describedProgram(plain);
}

export function describedProgram(name: string): Described | undefined {
  const earlier = built.get(name);
  if (earlier !== undefined) return earlier ?? undefined;
  const own = build(name);
  const described = own ?? withoutVersion(name);
  if (own || (built.size < MOST_REMEMBERED && name.length <= LONGEST_REMEMBERED)) built.set(name, described ?? null);
  return described;
}

export function describedNames(): string[] {
  return FAMILIES.flatMap((family) => Object.keys(family()));
}
