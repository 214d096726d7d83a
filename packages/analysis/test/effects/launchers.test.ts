import { holdPromise } from "./harness.js";

const command = (g) => g.pick(`cat ${g.file()}`, `rm ${g.file()}`, `touch ${g.fresh()}`);
const launching = (program, own = "", draw?) => ({
  weight: 0.5,
  line: (g) => `${program} ${g.options(program, draw)} ${own} ${command(g)}`,
});
const EXPLAINS = ["-h", "-V"];

holdPromise("launchers", {
  env: launching("env", "", { values: { "-C": ["src", "docs"] }, without: ["-S", "-P", "-0"] }),
  timeout: launching("timeout", "20"),
  nice: launching("nice"),
  nohup: launching("nohup"),
  stdbuf: launching("stdbuf", "-oL"),
  flock: (g) => `flock ${g.options("flock", { without: EXPLAINS })} ${g.fresh()} ${command(g)}`,
  time: (g) => `command time ${g.options("time", { without: [...EXPLAINS, "-l"] })} ${command(g)}`,
  xargs: (g) =>
    `echo a.txt src/a.txt | xargs ${g.options("xargs", { without: ["-p", "-o", "-a"] })} ${g.pick("cat", "rm")}`,
});
