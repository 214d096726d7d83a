import { join } from "node:path";
import { configHome, type HostSettings } from "../settings.js";

export const opencodeSettings: HostSettings = {
  programs: ["opencode"],
  folder: (home) => join(configHome(home), "opencode"),
  files: { user: "plugins/foreshell.js", project: ".opencode/plugins/foreshell.js" },
  format: { kind: "plugin" },
};
