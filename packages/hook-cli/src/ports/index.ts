import type { Ports } from "@foreshell/detectors";
import { readRegularFile } from "../system/files.js";
import { listFolder } from "./folder.js";
import { locatePath, Locator } from "./location.js";
import { findProgram } from "./program.js";
import type { QueryQueue } from "./query.js";

/** The ports for one call of the hook. Its queries wait for each other, and never for those of another call. */
export function createPorts(): Required<Ports> {
  const queue: QueryQueue = { running: 0, waiting: [] };
  let locator: Locator | undefined;
  return {
    // A byte-order mark is kept and nothing but UTF-8 is decoded, since programs pass on the bytes that they read.
    readFile: (path) => readRegularFile(path)?.toString("utf8"),
    locatePath: (path) => (locator ??= new Locator()).locate(path),
    listFolder,
    findProgram,
    query: async (query, signal) => (await import("./query.js")).runInTurn(queue, query, signal),
  };
}

function lastingPorts(): Required<Ports> {
  return { ...createPorts(), locatePath };
}

/** This machine's files and programs, for the `ports` of `check`. */
export const systemPorts: Required<Ports> = /* @__PURE__ */ lastingPorts();
