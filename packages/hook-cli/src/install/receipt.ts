// What was there before `install`, so that `uninstall` takes away no more than was added. Without a receipt, as in a
// teammate's checkout, it only leaves an empty file behind, so failures here are passed over.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stateDirectory } from "../system/environment.js";
import { parseObject } from "../system/json.js";

export interface Receipt {
  readonly madeFile: boolean;
  /** The outermost folder that was created. */
  readonly madeFolder: string | undefined;
  /** The keys that were already there, as `hooks.Stop`. The top object is "". */
  readonly kept: readonly string[];
}

function receiptPath(target: string): string {
  return `${stateDirectory()}/installed/${createHash("sha256").update(target).digest("hex").slice(0, 32)}.json`;
}

export function readReceipt(target: string): Receipt | undefined {
  try {
    const { version, madeFile, madeFolder, kept } = parseObject(readFileSync(receiptPath(target), "utf8"));
    if (version !== 1 || !Array.isArray(kept)) return undefined;
    return {
      madeFile: madeFile === true,
      madeFolder: typeof madeFolder === "string" ? madeFolder : undefined,
      kept: kept.map(String),
    };
  } catch {
    return undefined;
  }
}

/** The folder that was made for another file beside this one. Whichever of them goes last takes it along. */
export function folderMadeBeside(target: string): string | undefined {
  const folder = dirname(target);
  const receipts = readdirSync(folder).map((name) => readReceipt(join(folder, name)));
  return receipts.find((receipt) => receipt?.madeFolder)?.madeFolder;
}

/** Undefined deletes it. */
export function storeReceipt(target: string, receipt: Receipt | undefined): void {
  try {
    const path = receiptPath(target);
    if (!receipt) return rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, `${JSON.stringify({ version: 1, path: target, ...receipt })}\n`, { mode: 0o600 });
  } catch {
    return;
  }
}
