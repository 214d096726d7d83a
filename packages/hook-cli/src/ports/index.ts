import type { Ports } from "@foreshell/detectors";
import { readRegularFile } from "../system/files.js";
import { locatePath } from "./location.js";

/** This machine's files and programs, for the `ports` of `check`. */
export const systemPorts: Required<Ports> = {
  // A byte-order mark is kept and nothing but UTF-8 is decoded, since programs pass on the bytes that they read.
  readFile: (path) => readRegularFile(path)?.toString("utf8"),
  locatePath,
  query: async (query, signal) => (await import("./query.js")).runQuery(query, signal),
};
