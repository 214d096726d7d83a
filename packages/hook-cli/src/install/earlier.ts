// The commands and plugins that earlier releases wrote into a project, which `doctor` may run as it does the present ones.
import { createHash } from "node:crypto";

/** SHA-256 of each text. Those of the first release are in `test/fixtures/first-release.json`. */
const DIGESTS = [
  "7deaf1f198d4cb785da5480c291e288058a0126fb46833c38a5f8565dd0e8587", // Claude Code
  "a12ea531a7d805872cdec30123e5c9edfe2466d5219fb41e29292487eafac84f", // Codex, Gemini CLI and Copilot CLI
  "0d48f7fcbc8dda8ed654e365bc634381908edca95165d432673a73da28720b61", // Cursor
  "72955a899484f1db084113160c9b01307b608f17160c3d0ac5a1c0b11b52f6c0", // OpenCode
];

export function isEarlierProjectText(text: string): boolean {
  return DIGESTS.includes(createHash("sha256").update(text).digest("hex"));
}
