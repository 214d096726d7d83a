// Programs that talk to other machines.
import type { Catalogue } from "../description.js";
import { curl } from "./curl.js";
import { httpie } from "./httpie.js";
import { openssl } from "./openssl.js";
import { PROBES } from "./probes.js";
import { rsync } from "./rsync.js";
import { scp, sftp } from "./scp.js";
import { wget } from "./wget.js";

export const NETWORK_CLIENTS: Catalogue = {
  ...PROBES,
  curl,
  wget,
  rsync,
  scp,
  sftp,
  openssl,
  http: httpie,
  https: httpie,
};
