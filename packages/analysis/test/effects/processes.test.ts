import { holdPromise } from "./harness.js";

const plain =
  (program, operands = [""], draw?) =>
  (g) =>
    `${program} ${g.options(program, draw)} ${g.pick(...operands)}`;
/** For a program that has few options or none. */
const brief = (program, operands?, draw?) => ({ weight: 0.3, line: plain(program, operands, draw) });

// The sandbox has its own processes, and only signal 0 is sent to them.
const SEARCH = { without: ["--signal", "--inverse", "--mrelease"] };

holdPromise(
  "processes",
  {
    pgrep: { weight: 2, line: plain("pgrep", [".", "-f .", "-F job.pid"], SEARCH) },
    pkill: (g) => `pkill -0 ${g.options("pkill", SEARCH)} ${g.pick(".", "-F job.pid")}`,
    pidwait: (g) => `pidwait ${g.options("pidwait", { without: [...SEARCH.without, "-f"] })} -F job.pid absent`,
    pidof: plain("pidof", ["node"]),
    kill: { weight: 0.3, line: (g) => `kill ${g.pick("-0 $$", "-s 0 $$", "-l")}` },
    killall: (g) => `killall -0 ${g.options("killall", { without: ["--signal", "--wait", "--interactive"] })} node`,
    fuser: plain("fuser", ["."], { without: ["--kill", "--signal"] }),
    ps: { weight: 2, line: plain("ps", ["", "aux", "-ef", "axo pid,args"], { without: ["--letters"] }) },
    pstree: plain("pstree"),
    pwdx: brief("pwdx", ["$$"]),
    pmap: plain("pmap", ["$$", "", "-N new"]),
    top: plain("top", ["-b -n 1"], { without: ["--iterations"] }),
    lsof: plain("lsof", ["-n -p $$", "-n +d src", "-n a.txt"], { without: ["-r"] }),
    sleep: brief("sleep", ["0", "0.01 0s"]),
  },
  { files: { "job.pid": "1\n" }, succeed: 0.4 },
);

// Options that look up the names of hosts are left out.
holdPromise(
  "the system",
  {
    free: plain("free", [""], { without: ["--seconds", "--count"] }),
    uptime: brief("uptime"),
    vmstat: plain("vmstat"),
    netstat: plain("netstat", ["-n"], { without: ["--continuous", "--symbolic"] }),
    ss: plain("ss", ["", "", "-D new", "-F filter"], {
      without: ["--filter", "--events", "--kill", "--resolve", "--net"],
    }),
    date: plain("date", ["", "+%F", "-f a.txt"], { values: { "--date": ["@5"], "--rfc-3339": ["date"] } }),
    uname: plain("uname"),
    hostname: brief("hostname", [""], { without: ["-a", "-A", "-d", "-f", "-i"] }),
    whoami: brief("whoami"),
    groups: brief("groups", ["", "root"]),
    id: plain("id"),
    who: plain("who", ["", "a.txt", "am i"], { without: ["--lookup"] }),
    users: brief("users", ["", "a.txt"]),
    w: brief("w"),
    getent: brief("getent", ["passwd root"], { values: { "--service": ["files"] } }),
    nproc: brief("nproc", [""], { values: { "--ignore": ["1"] } }),
    printenv: brief("printenv", ["", "HOME"]),
    getconf: brief("getconf", ["PAGESIZE", "NAME_MAX src"], { without: ["-v", "-a"] }),
    locale: plain("locale"),
    sysctl: plain("sysctl", ["kernel.ostype"], { without: ["--all"] }),
    which: brief("which", ["ls"], { most: 0 }),
    whereis: plain("whereis", ["ls"]),
  },
  { files: { filter: "sport = :80\n" } },
);
