import type { HostName } from "@foreshell/detectors";
import type { Protocol } from "./protocol.js";
import type { HostSettings } from "./settings.js";
import type { Transcripts } from "./transcript.js";

/** All that Foreshell knows of one coding agent. */
export interface Host {
  readonly name: HostName;
  /** As its makers write it. */
  readonly title: string;
  /** Its payloads, its answers and its shell. */
  readonly protocol: Protocol;
  /** Where and how a hook is registered. */
  readonly settings: HostSettings;
  readonly transcripts: Transcripts;
}
