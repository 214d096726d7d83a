// Which program a name means: the system's own, another, or none.
import type { Invocation, Value } from "@foreshell/analysis";
import { piecesOf, textOf, variableSet } from "@foreshell/analysis/internal";
import type { Context } from "../../../types.js";

export type Installed = "system" | "other" | "missing" | "unknown";

const SYSTEM_PROGRAM = /^(?:\/usr)?\/s?bin\/[^/]+$/;
/** Homebrew and MacPorts keep GNU's programs under their plain names in folders called so. */
const GNU_FOLDER = /\/gnubin\/?$/;
/** A shell's start-up files add these, and the hook may have been started without them. */
const PACKAGE_FOLDERS = ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"];
/** Any other wrapper may bring programs of its own, as `nix-shell` and `conda run` do. */
const KEEPS_PATH = ["command", "env", "exec", "find", "nice", "nohup", "sudo", "time", "timeout", "xargs"];
/** Stands for `$PATH` among folders. */
const INHERITED = "$PATH";

/** The folders of the PATH that a call has. Undefined unless all are known. */
function foldersOf(call: Invocation): string[] | undefined {
  const path: Value | undefined = variableSet(call, "PATH");
  if (!path) return [INHERITED];
  let text = "";
  for (const piece of piecesOf(path)) {
    if (typeof piece === "string") text += piece;
    else if (piece.kind === "variable" && piece.name === "PATH") text += INHERITED;
    else return undefined;
  }
  if (text === "") return undefined;
  const folders = text
    .split(":")
    .map((folder) => (folder === INHERITED ? folder : textOf(call.resolve(folder || "."))));
  return folders.every((folder) => folder !== undefined) ? folders : undefined;
}

function byPath(path: string): Installed {
  return SYSTEM_PROGRAM.test(path) ? "system" : "other";
}

/** Without the port, a name is taken for the system's program unless the command puts GNU's on PATH. */
export async function installed(name: string, call: Invocation, { ports }: Context<unknown>): Promise<Installed> {
  if (name.includes("/")) return byPath(name);
  const mayChangePath = call.via.some(
    (step) => step.kind === "wrapper" && !KEEPS_PATH.includes(step.invocation.program ?? ""),
  );
  const folders = mayChangePath ? undefined : foldersOf(call);
  if (!folders) return "unknown";
  if (!ports.findProgram) return folders.some((folder) => GNU_FOLDER.test(folder)) ? "other" : "system";
  for (const folder of folders) {
    const path = await ports.findProgram(folder === INHERITED ? { name } : { name, folders: [folder] });
    if (path) return byPath(path);
  }
  const packaged = folders.includes(INHERITED) && (await ports.findProgram({ name, folders: PACKAGE_FOLDERS }));
  return packaged ? "other" : "missing";
}
