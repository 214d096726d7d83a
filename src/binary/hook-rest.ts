// dist/hook-rest.cjs: what the hook loads at the end of a turn.
export { judgeTurn } from "@foreshell/hook-cli/internal";
