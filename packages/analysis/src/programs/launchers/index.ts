// Programs whose job is to start a command that they are given.
import type { Catalogue } from "../description.js";
import * as plain from "./process.js";
import { ssh } from "./ssh.js";
import * as users from "./users.js";
import { xargs } from "./xargs.js";

export const LAUNCHERS: Catalogue = {
  env: plain.env,
  genv: plain.env,
  timeout: plain.timeout,
  gtimeout: plain.timeout,
  time: plain.time,
  gtime: plain.time,
  nice: plain.nice,
  ionice: plain.ionice,
  taskset: plain.taskset,
  chrt: plain.chrt,
  prlimit: plain.prlimit,
  caffeinate: plain.caffeinate,
  nohup: plain.nohup,
  setsid: plain.setsid,
  stdbuf: plain.stdbuf,
  gstdbuf: plain.stdbuf,
  flock: plain.flock,
  watch: plain.watch,
  arch: plain.arch,
  busybox: plain.busybox,
  unbuffer: plain.unbuffer,
  chronic: plain.chronic,
  "xvfb-run": plain.xvfbRun,
  xcrun: plain.xcrun,
  fakeroot: plain.fakeroot,

  sudo: users.sudo,
  doas: users.doas,
  su: users.su,
  runuser: users.runuser,
  gosu: users.gosu,
  "su-exec": users.gosu,
  chroot: users.chroot,
  unshare: users.unshare,
  nsenter: users.nsenter,
  "systemd-run": users.systemdRun,

  ssh,
  xargs,
  gxargs: xargs,
};
