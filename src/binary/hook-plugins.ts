// dist/hook-plugins.cjs: loading a plugin takes `import()`, which the hook's own bundle cannot use.
export { loadPlugin } from "@foreshell/hook-cli/internal";
