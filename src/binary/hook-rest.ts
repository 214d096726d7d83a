// dist/hook-rest.cjs: what the hook loads on use, for plugins and at the end of a turn.
export { judgeTurn, withPlugins } from "@foreshell/hook-cli/internal";
