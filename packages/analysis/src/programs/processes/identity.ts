// Programs that tell who and where the user is.
import { textOf } from "../../values/value.js";
import { NETWORK, read, readsOperands, UNKNOWN } from "../actions.js";
import type { Catalogue, Program } from "../description.js";
import { REPORTS, SEARCHES } from "./manners.js";

function withoutOptions(): Program {
  return { manner: REPORTS };
}

function printsOneName(): Program {
  return { manner: REPORTS, printsValue: true };
}

export const IDENTITY: Catalogue = {
  whoami: printsOneName,
  logname: printsOneName,
  groups: withoutOptions,
  hostid: printsOneName,
  users: () => ({ does: readsOperands, manner: REPORTS }),
  id: () => ({
    printsValue: ({ words }) => words.length > 0,
    flags: "-a, -Z --context, -g --group, -G --groups, -n --name, -r --real, -u --user, -z --zero",
    abbreviations: true,
    manner: REPORTS,
    bsd: { flags: "-A, -a, -F, -G, -g, -n, -P, -p, -r, -u" },
  }),
  who: () => ({
    flags: `-a --all, -b --boot, -d --dead, -H --heading, -l --login, --lookup, -m, -p --process, -q --count
      -r --runlevel, -s --short, -t --time, -T -w --message --writable --mesg, -u --users`,
    abbreviations: true,
    // One operand is a file of login records. Two are `am i`.
    does: ({ options, operands }) => [
      ...(operands.length === 1 ? operands.map((file) => read(file)) : []),
      ...(options.has("--lookup") ? [NETWORK] : []),
    ],
    manner: REPORTS,
  }),
  w: () => ({
    flags: `-c --container, -h --no-header, -u --no-current, -s --short, -t --terminal, -f --from, -o --old-style
      -i --ip-addr, -p --pids, -V --version`,
    abbreviations: true,
    manner: REPORTS,
    bsd: { flags: "-h, -i, -n" },
  }),
  tty: () => ({ printsValue: true, flags: "-s --silent --quiet", abbreviations: true, manner: REPORTS }),
  hostname: () => ({
    printsValue: true,
    flags: `-a --alias, -A --all-fqdns, -b --boot, -d --domain, -f --long --fqdn, -i --ip-address
      -I --all-ip-addresses, -s --short, -y --yp --nis, -h --help, -V --version`,
    reads: "-F --file",
    // With a name, or a file that holds one, it renames the machine.
    unknownWith: "--file, --boot",
    abbreviations: true,
    does: ({ operands }) => (operands.length > 0 ? [UNKNOWN] : []),
    manner: REPORTS,
    bsd: { flags: "-d, -f, -s", reads: "" },
  }),
  getent: () => ({
    flags: "-A --no-addrconfig, -i --no-idn, -? --help, --usage, -V --version",
    values: "-s --service",
    abbreviations: true,
    does: ({ operands: [database] }) => {
      const mayAskForHosts = database !== undefined && (textOf(database)?.includes("hosts") ?? true);
      return mayAskForHosts ? [NETWORK] : [];
    },
    manner: SEARCHES,
  }),
};
