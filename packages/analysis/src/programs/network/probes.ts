// Programs that ask whether a host is there, or talk to one port.
import { NETWORK, write } from "../actions.js";
import type { Catalogue, Program } from "../description.js";

function ping(): Program {
  return {
    flags: "-4, -6, -a, -A, -b, -B, -d, -D, -f, -L, -n, -O, -q, -r, -R, -U, -v",
    values: "-c, -e, -F, -i, -I, -l, -m, -M, -N, -p, -Q, -s, -S, -t, -T, -w, -W",
    bsd: {
      flags: "-a, -A, -C, -d, -D, -f, -L, -n, -o, -q, -Q, -r, -R, -v",
      values: "-b, -c, -G, -g, -h, -i, -I, -k, -K, -l, -m, -M, -p, -P, -s, -S, -t, -T, -W, -z",
    },
    manner: { asks: true, ignoresInput: true },
    does: [NETWORK],
    // On macOS `-t` is the deadline, and `-o` stops at the first answer.
    step: ({ options, operands, bsd }) => {
      const ends = bsd ? options.has("-c", "-t", "-o") : options.has("-c", "-w");
      return ends || operands.length === 0 ? undefined : "server";
    },
  };
}

function netcat(): Program {
  return {
    flags: `-4, -6, -b, -C, -D, -d, -F, -k --keep-open, -l --listen, -N, -n, -r, -S, -t, -U, -u --udp, -v --verbose, -z`,
    values: "-G, -I, -i, -M, -m, -O, -P, -p, -q, -s, -T, -V, -W, -w --wait, -X, -x, -e --exec, -c --sh-exec",
    writes: "-o --output",
    unknownWith: "-e, -c",
    manner: ({ options }) => ({ asks: options.has("-z"), ignoresInput: options.has("-z", "-d") }),
    // To listen on a Unix socket is to make its file.
    does: ({ options, operands }) => [
      NETWORK,
      ...(options.has("-U") && options.has("-l") ? operands.map((path) => write(path)) : []),
    ],
    step: ({ options }) => (options.has("-l") ? "server" : undefined),
  };
}

export const PROBES: Catalogue = {
  ping,
  ping6: ping,
  nc: netcat,
  ncat: netcat,
  netcat,
  dig: () => ({
    flags: "-4, -6, -m, -r, -u, -v, -h",
    values: "-b, -c, -p, -q, -t, -x, -y",
    reads: "-f, -k",
    manner: ({ options }) => ({ ignoresInput: !options.has("-f") }),
    does: [NETWORK],
  }),
  host: () => ({
    flags: "-4, -6, -a, -A, -C, -d, -l, -r, -s, -T, -U, -v, -V, -w",
    values: "-c, -m, -N, -p, -R, -t, -W",
    manner: { ignoresInput: true },
    does: [NETWORK],
  }),
  nslookup: () => ({
    flags: "-debug, -nodebug, -recurse, -norecurse, -vc, -novc",
    optionalValues: "-q -query -querytype -type, -class, -port, -timeout, -retry, -domain",
    oneDash: true,
    manner: ({ operands }) => ({ ignoresInput: operands.length > 0 }),
    does: [NETWORK],
  }),
  whois: () => ({ flags: "-H", values: "-h --host, -p --port", manner: { ignoresInput: true }, does: [NETWORK] }),
  traceroute: () => ({
    flags: "-4, -6, -I, -n, -T, -U",
    values: "-f, -i, -m, -p, -q, -s, -w",
    manner: { ignoresInput: true },
    does: [NETWORK],
  }),
};
