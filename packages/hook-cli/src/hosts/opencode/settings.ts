import { join } from "node:path";
import { configHome, type HostSettings } from "../settings.js";

export const opencode: HostSettings = {
  name: "opencode",
  title: "OpenCode",
  programs: ["opencode"],
  folder: () => join(configHome(), "opencode"),
  files: { user: "plugins/foreshell.js", project: ".opencode/plugins/foreshell.js" },
  format: { kind: "plugin" },
};
