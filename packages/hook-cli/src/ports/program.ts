import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Ports } from "@foreshell/detectors";

type ProgramSearch = Parameters<Required<Ports>["findProgram"]>[0];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A relative folder on PATH is passed over: the agent's shell need not be in this process's directory. */
export function findProgram({ name, folders }: ProgramSearch): string | undefined {
  const searched = folders ?? process.env.PATH?.split(delimiter) ?? [];
  const paths = searched.filter((folder) => isAbsolute(folder)).map((folder) => join(folder, name));
  const found = paths.find(isProgram);
  return found && realpathSync(found);
}
