const SERVICE_ACCOUNTS = "nobody nogroup 65534 daemon www-data apache nginx postgres mysql redis mongodb rabbitmq";

/** A user or group that servers run as and agents do not. Any other may be the agent's own. */
export function isServiceAccount(name: string): boolean {
  return SERVICE_ACCOUNTS.split(" ").includes(name);
}
