// What the author of a hook gives to `runHook`.
import type { Analysis } from "@foreshell/analysis";
import type { ContextPorts, Detector, Edit, HostName } from "@foreshell/detectors";
import type { Optimizer } from "../start/optimizer.js";

export type Decision =
  | { readonly action: "deny" | "warn" | "ask" | "approve"; readonly reason: string }
  | { readonly action: "rewrite"; readonly edits: readonly Edit[]; readonly reason: string };

export interface DecisionContext {
  /** The whole command, which spans and edits refer to. Decide on the analysis, not on this. */
  readonly source: string;
  readonly analysis: Analysis;
  /** Where the command starts. Undefined when the host does not say. */
  readonly cwd: string | undefined;
  /** The host's project folder, else the checkout around `cwd`, else `cwd`. */
  readonly projectRoot: string;
  readonly host: HostName;
  readonly ports: ContextPorts;
}

export interface HookOptions {
  /** The built-in detectors and the config's plugins, unless given. */
  readonly detectors?: readonly Detector[];
  /** The config to read, in place of `.foreshell.json` and the user's. */
  readonly configFile?: string;
  /** The variables of the hook's environment that the analysis may take as known, besides `HOME`. */
  readonly env?: readonly string[];
  /** Called before each command, and again for a command that is to run in its place. A refusal by anything wins. */
  readonly decide?: (context: DecisionContext) => Decision | undefined | Promise<Decision | undefined>;
}

export interface ServeOptions extends HookOptions {
  /** The file that called `runHook`. */
  readonly script?: string | undefined;
  /** Given in a process that ends with its answer. */
  readonly optimizer?: Pick<Optimizer, "stop" | "resume">;
}
