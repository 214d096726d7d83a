// The built-in mutations. A row has the shape that users write in their config.
import type { Mutation } from "../types.js";

export type MutationRow = Exclude<Mutation, string> & {
  /** It takes something away or stops it, as the cleanup in a trap does. */
  readonly removes?: boolean;
  /** Subcommands of it that only read. */
  readonly except?: readonly string[];
  /** A variable that makes it a dry run. */
  readonly dryRunVariable?: string;
};

/** One row for each subcommand in the two lists. */
function rows(start: string, changing: string, removing: string, shared?: Partial<MutationRow>): MutationRow[] {
  const each = (names: string, removes: boolean): MutationRow[] =>
    names.split(" ").flatMap((name) => (name === "" ? [] : { ...shared, command: `${start} ${name}`, removes }));
  return [...each(changing, false), ...each(removing, true)];
}

const DOCKER = { values: ["-c --context", "-H --host", "-l --log-level", "--config"], unless: ["-h"] };

/** By program. `curl` and `gh api` have no row, since their method decides. */
export const BUILTIN_MUTATIONS: Readonly<Record<string, () => MutationRow[]>> = {
  git: () => [
    { command: "git push", unless: ["--dry-run"] },
    // Each of the three formats implies --dry-run.
    { command: "git commit", unless: ["--dry-run", "--short", "--porcelain", "--long"] },
    ...rows("git", "merge rebase cherry-pick revert", "", {
      unless: ["--abort", "--quit", "--show-current-patch", "--edit-todo"],
    }),
    { command: "git reset", with: ["--hard"], removes: true },
    { command: "git branch", with: ["-d", "-D"], removes: true },
    { command: "git tag", with: ["-d"], removes: true },
  ],
  gh: () => [
    // With --web, gh only opens a form in the browser.
    ...rows("gh pr", "create edit merge comment review ready reopen revert lock unlock update-branch", "close", {
      unless: ["--dry-run", "--web"],
    }),
    ...rows("gh issue", "create edit comment reopen lock unlock pin unpin transfer develop", "close delete", {
      unless: ["--web", "--list"],
    }),
    ...rows("gh release", "create edit upload", "delete delete-asset"),
  ],
  npm: () => [
    {
      command: "npm publish",
      unless: ["--dry-run", "-h"],
      values: [
        "-w --workspace",
        "-C --prefix",
        "--registry",
        "--tag",
        "--access",
        "--otp",
        "--loglevel",
        "--userconfig",
      ],
      dryRunVariable: "npm_config_dry_run",
    },
  ],
  docker: () => [
    { command: "docker push", ...DOCKER },
    { command: "docker image push", ...DOCKER },
  ],
  kubectl: () => [
    ...rows("kubectl", "apply create patch replace", "delete", {
      unless: ["--dry-run", "--server-dry-run", "--local", "-h"],
      except: ["view-last-applied"],
      values: [
        ...["-n --namespace", "-s --server", "-f --filename", "-k --kustomize", "-l --selector", "-o --output"],
        ...[
          "-p --patch",
          "-v --v",
          "--context",
          "--cluster",
          "--kubeconfig",
          "--user",
          "--token",
          "--as",
          "--as-group",
        ],
        ...["--request-timeout", "--cache-dir", "--certificate-authority", "--client-certificate", "--client-key"],
      ],
    }),
  ],
  systemctl: () => [
    ...rows("systemctl", "start restart reload enable try-restart reload-or-restart", "stop disable", {
      unless: ["--dry-run", "-h"],
      values: ["-H --host", "-M --machine", "-t --type", "-p --property", "-o --output", "--root", "--job-mode"],
    }),
  ],
  terraform: () => [...rows("terraform", "apply", "destroy", { unless: ["-help", "-h"] })],
};
