// Programs whose job is to start a command that they are given.
import type { Catalogue } from "../description.js";
import * as plain from "./process.js";
import * as environments from "./environments.js";
import { parallel } from "./parallel.js";
import { bunx, corepack, dlx, npx, uvx } from "./runners.js";
import { at, entr, watchexec } from "./schedulers.js";
import { screen, script, tmux } from "./terminals.js";
import { hyperfine, ltrace, perf, rtk, strace, valgrind } from "./tracers.js";
import { ssh } from "./ssh.js";
import * as users from "./users.js";
import { xargs } from "./xargs.js";

export const LAUNCHERS: Catalogue = {
  env: plain.env,
  genv: () => ({ ...plain.env(), bsd: undefined }),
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
  parallel,

  npx,
  bunx,
  pnpx: dlx,
  corepack,
  uvx,

  mise: environments.mise,
  asdf: environments.versionManager,
  pyenv: environments.versionManager,
  rbenv: environments.versionManager,
  nodenv: environments.versionManager,
  nvm: environments.nvm,
  fnm: environments.fnm,
  volta: environments.volta,
  rustup: environments.rustup,
  direnv: environments.direnv,
  dotenv: environments.dotenv,
  op: environments.secretsManager,
  doppler: environments.secretsManager,
  "cross-env": environments.crossEnv,
  "cross-env-shell": environments.crossEnvShell,
  nix: environments.nix,
  "nix-shell": environments.nixShell,
  devbox: environments.devbox,

  tmux,
  screen,
  script,

  strace,
  ltrace,
  perf,
  valgrind,
  hyperfine,
  rtk,

  at,
  batch: at,
  entr,
  watchexec,
};
