import type { Value } from "../../types.js";
import { onlyHole } from "../../values/parts.js";
import { textOf } from "../../values/value.js";

const OWN_ACCOUNT_VARIABLES = ["USER", "LOGNAME", "UID", "EUID"];
const OWN_ACCOUNT_COMMANDS = ["whoami", "logname", "id -u", "id -un", "id -nu", "id -u -n"];
const SERVICE_ACCOUNTS = "nobody nogroup 65534 daemon www-data apache nginx postgres mysql redis mongodb rabbitmq";

/** A user or group that servers run as and agents do not. Any other may be the agent's own. */
export function isServiceAccount(name: string): boolean {
  return SERVICE_ACCOUNTS.split(" ").includes(name);
}

/** It is certain to name the account that runs the command, which is `user`: `$USER`, `$(id -u)`. */
export function isOwnAccount(account: Value, user: Value): boolean {
  if (account.known) return user.known && account.text.split(",").includes(user.text);
  const hole = onlyHole(account);
  if (hole?.kind === "variable") return OWN_ACCOUNT_VARIABLES.includes(hole.name);
  return hole?.kind === "output" && OWN_ACCOUNT_COMMANDS.includes(hole.invocation.argv.map(textOf).join(" "));
}
