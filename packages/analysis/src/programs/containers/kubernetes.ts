// kubectl and helm.
import type { Value } from "../../types.js";
import { concat, known, knownPrefix, textOf } from "../../values/value.js";
import { NETWORK, read, start, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program, Step } from "../description.js";
import { isOn, unlessOn } from "../switches.js";
import { opensEditor } from "../text/editors.js";

const URL = /^https?:\/\//;
const FILE_FLAGS = "-R --recursive";
const FILE_VALUES = "-f --filename, -k --kustomize";
const OUTPUT_FLAGS = "--allow-missing-template-keys, --show-managed-fields";
const OUTPUT_VALUES = "-o --output, --template";
const SELECTING_FLAGS = "-A --all-namespaces, --all";
const SELECTING_VALUES = "-l --selector, --field-selector";

/** `-o go-template-file=FILE` and its like. */
function namesFile(format: Value): boolean {
  return !format.known || format.text.includes("-file");
}

/** Its cache is in the home folder. `-f` names a file, a folder of them, or a URL. */
function talksToCluster({ options, call }: CommandLine): Action[] {
  const cache = options.last("--cache-dir") ?? concat(call.env("HOME"), known("/.kube/cache"));
  const files = options.all("--filename").filter((file) => !URL.test(knownPrefix(file)));
  const readsMore = options.has("--kustomize") || options.all("--output").some(namesFile);
  return [
    NETWORK,
    write(cache, { inside: true, internal: true }),
    ...files.map((file) => read(file, { recursive: true })),
    ...(readsMore ? [UNKNOWN] : []),
  ];
}

function changes(step: Step, flags: string, values: string, more?: Program): Program {
  const unlessDry = unlessOn(step, "--dry-run", "--server-dry-run", "--local", "-h");
  return {
    flags: `${FILE_FLAGS}, ${OUTPUT_FLAGS}, --server-dry-run, ${flags}`,
    values: `${FILE_VALUES}, ${OUTPUT_VALUES}, --field-manager, ${values}`,
    optionalValues: "--dry-run, --validate, --cascade",
    does: talksToCluster,
    step: (line) => (textOf(line.operands[0]) === "view-last-applied" ? undefined : unlessDry(line)),
    ...more,
  };
}

function exec(): Program {
  return {
    flags: "-i --stdin, -t --tty, -q --quiet",
    values: "-c --container, -f --filename, --pod-running-timeout",
    does: (line) => {
      const command = line.operands.slice(line.options.separator ?? 1);
      return [...start({ command, remote: true, noInput: !line.options.has("-i") }), ...talksToCluster(line)];
    },
  };
}

function get(): Program {
  return {
    flags: `${FILE_FLAGS}, ${OUTPUT_FLAGS}, ${SELECTING_FLAGS}, --ignore-not-found, --no-headers, --output-watch-events
      --server-print, --show-kind, --show-labels, --show-events, -w --watch, --watch-only`,
    values: `${FILE_VALUES}, ${OUTPUT_VALUES}, ${SELECTING_VALUES}, --chunk-size, -L --label-columns, --raw, --sort-by
      --subresource`,
    does: talksToCluster,
    step: ({ options }) => (isOn(options, "-w") || isOn(options, "--watch-only") ? "server" : undefined),
  };
}

/** A job ends, and its log with it. */
const JOB = /^jobs?(?:\.batch)?\//;

function logs(): Program {
  return {
    flags: `--all-containers, --all-pods, -f --follow, --ignore-errors, --insecure-skip-tls-verify-backend, --prefix
      -p --previous, --timestamps`,
    values: `-c --container, --limit-bytes, --max-log-requests, --pod-running-timeout, -l --selector, --since
      --since-time, --tail`,
    does: talksToCluster,
    step: ({ options, operands }) =>
      isOn(options, "-f") && !JOB.test(textOf(operands[0]) ?? "") ? "server" : undefined,
  };
}

export function kubectl(): Program {
  const waiting = "--grace-period, --timeout";
  const anything = (line: CommandLine): Action[] => [...talksToCluster(line), UNKNOWN];
  return {
    flags: "--disable-compression, --insecure-skip-tls-verify, --match-server-version, --warnings-as-errors, -h",
    values: `-n --namespace, -s --server, -v --v, --vmodule, --context, --cluster, --user, --token, --as, --as-group
      --as-uid, --username, --password, --request-timeout, --cache-dir, --tls-server-name, --log-flush-frequency`,
    reads: "--kubeconfig, --certificate-authority, --client-certificate, --client-key",
    optionsAnywhere: true,
    shortEquals: true,
    subcommands: {
      exec,
      get,
      describe: get,
      logs,
      version: () => ({ flags: "--client", values: "-o --output", does: talksToCluster }),
      top: () => ({
        flags: "-A --all-namespaces, --containers, --no-headers, --sum",
        values: `${SELECTING_VALUES}, --sort-by`,
        does: talksToCluster,
      }),
      wait: () => ({
        flags: `${FILE_FLAGS}, ${SELECTING_FLAGS}`,
        values: `${FILE_VALUES}, ${OUTPUT_VALUES}, ${SELECTING_VALUES}, --for, --timeout`,
        does: talksToCluster,
      }),
      rollout: () => ({
        flags: `${FILE_FLAGS}, -w --watch`,
        values: `${FILE_VALUES}, ${OUTPUT_VALUES}, -l --selector, --revision, --to-revision, --timeout`,
        optionalValues: "--dry-run",
        does: talksToCluster,
      }),
      apply: () =>
        changes(
          "mutation",
          "--all, --force, --force-conflicts, --openapi-patch, --overwrite, --prune, --server-side, --wait",
          `-l --selector, --prune-allowlist, --subresource, ${waiting}`,
        ),
      // Its many kinds have options of their own, and some name files: `--from-file`.
      create: () => changes("mutation", "--save-config", "-l --selector, --raw, --from-literal, --image"),
      patch: () => changes("mutation", "--local", "-p --patch, --type, --subresource", { reads: "--patch-file" }),
      replace: () => changes("mutation", "--force, --save-config, --wait", `--raw, --subresource, ${waiting}`),
      delete: () =>
        changes(
          "removal",
          `${SELECTING_FLAGS}, --force, --ignore-not-found, -i --interactive, --now, --wait`,
          `${SELECTING_VALUES}, --raw, ${waiting}`,
        ),
      "port-forward": () => ({ values: "--address, --pod-running-timeout", does: talksToCluster, step: "server" }),
      edit: () => ({ values: "-o --output", does: anything, edits: opensEditor("the resource", "KUBE_EDITOR") }),
      proxy: () => ({ does: anything, step: "server" }),
      cp: () => ({ does: anything }),
    },
  };
}

/** Charts, plugins and post-renderers may do anything. */
export function helm(): Program {
  const does = [NETWORK, UNKNOWN];
  const lists = (): Program => ({
    flags: "-a --all, -A --all-namespaces, -q --short, --deployed, --failed, --pending",
    values: "-o --output, -f --filter, --max, --revision",
    does: [NETWORK],
  });
  return {
    flags: "--debug, -h",
    values: "-n --namespace, --kube-context",
    reads: "--kubeconfig",
    optionsAnywhere: true,
    shortEquals: true,
    aliases: { ls: "list" },
    subcommands: {
      list: lists,
      status: lists,
      history: lists,
      lint: () => ({ does: [UNKNOWN], step: "check" }),
      install: () => ({ does }),
      upgrade: () => ({ does }),
      uninstall: () => ({ does }),
    },
  };
}
