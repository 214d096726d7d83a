// What gh's commands have in common.
import type { ParsedOptions } from "../../options.js";
import type { Value } from "../../types.js";
import { concat, known, textOf } from "../../values/value.js";
import { NETWORK, read, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program, Step } from "../description.js";
import { variableSet } from "../environment.js";

export const FORMAT = "-q --jq, --json, -t --template";
export const WEB = "-w --web";

/** `--draft=false` switches a flag off. */
const OFF = /^(?:false|f|0)$/i;

export function isOn(options: ParsedOptions, ...names: string[]): boolean {
  return names.some((name) => {
    const last = options.options.findLast((option) => option.name === name);
    return last !== undefined && !OFF.test(textOf(last.value) ?? "");
  });
}

export function group(subcommands: Catalogue, own?: Program): Program {
  return { subcommands, aliases: { ls: "list", new: "create", co: "checkout", remove: "delete" }, ...own };
}

/** Those in which people write for others to read. */
export function publishing(subcommands: Catalogue): Program {
  return group(subcommands, {
    publishes: [
      { name: "title", option: "--title" },
      { name: "commit subject", option: "--subject" },
      { name: "body", option: "--body", fileOption: "--body-file" },
      { name: "release notes", option: "--notes", fileOption: "--notes-file" },
      { name: "comment", option: "--comment" },
    ],
  });
}

/** `shot.png#The new page`: what follows `#` is a label. */
export function readsLabelled(file: Value): Action[] {
  const [path = "", label] = textOf(file)?.split("#") ?? [];
  return label === undefined ? [read(file)] : [read(known(path)), read(file)];
}

/** A command that talks to GitHub, besides what its own `does` says. */
export function online(program: Program = {}): Program {
  const { does = [] } = program;
  return {
    ...program,
    does: (line) => [
      ...line.options.all("--attach").flatMap(readsLabelled),
      NETWORK,
      ...(typeof does === "function" ? does(line) : does),
    ],
  };
}

/** With `--web` it only opens a form in the browser. */
export function mutation(program: Program = {}, step: Step = "mutation"): Program {
  return online({
    ...program,
    step: ({ options }) => (isOn(options, "--dry-run", "--web", "--list") ? undefined : step),
  });
}

export function removal(program?: Program): Program {
  return mutation(program, "removal");
}

function ownFolder({ call }: CommandLine, variable: string, usual: string): Value {
  return concat(variableSet(call, variable) ?? concat(call.env("HOME"), known(usual)), known("/gh"));
}

export function writesCache(line: CommandLine): Action[] {
  return [write(ownFolder(line, "XDG_CACHE_HOME", "/.cache"), { recursive: true, internal: true })];
}

export function writesSettings(line: CommandLine): Action[] {
  const folder = variableSet(line.call, "GH_CONFIG_DIR") ?? ownFolder(line, "XDG_CONFIG_HOME", "/.config");
  return [write(folder, { recursive: true })];
}

/** It has git write the records of the checkout that it is in. */
export function gitRecords(): Action[] {
  return [write(known(".git"), { inside: true, fromCheckout: true, internal: true })];
}

/** It has git switch to another branch, here or in the new checkout of `--worktree`. */
export function switchesBranch({ options }: CommandLine): Action[] {
  const worktree = options.last("--worktree");
  const place = worktree ? { path: worktree, recursive: true } : { path: known("."), inside: true, fromCheckout: true };
  return [...gitRecords(), { do: "write", ...place }, { do: "remove", ...place }];
}
