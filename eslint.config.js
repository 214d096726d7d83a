import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";
import { layers, portableLayers } from "./scripts/layout.js";

// Refused: "../../lexer/src/scanner.js", "@foreshell/lexer/scanner". Allowed: "@foreshell/analysis/internal".
const byName = {
  regex: `/(${layers.join("|")})/(src|dist)|^@foreshell/[^/]+/(?!internal$)`,
  message: "Import another package by its name.",
};
const withoutNode = { regex: "^(?!\\.|@foreshell/)", message: "This package has to run without Node." };

// Imports go one way, and the first layers use neither Node nor another project.
const layering = layers.map((name, index) => {
  const portable = portableLayers.includes(name);
  const later = layers.slice(index).map((layer) => `@foreshell/${layer}`);
  const oneWay = { group: [...later, "foreshell"], message: `Imports go one way: ${layers.join(", then ")}.` };
  return {
    files: [`packages/${name}/src/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [oneWay, byName, ...(portable ? [withoutNode] : [])] }],
      "no-restricted-globals": ["error", ...(portable ? ["process", "Buffer", "require", "console"] : [])],
    },
  };
});

const notTheInterpreter = {
  regex:
    "^@foreshell/|\\.\\./(builtins|effects|execution|expansion|paths|state)/|\\.\\./(analyze|internal|invocation|run|status)\\.js",
  message: "A description is pure: it imports only values, limits and the option parser.",
};
const descriptions = {
  files: ["packages/analysis/src/programs/**"],
  rules: { "no-restricted-imports": ["error", { patterns: [byName, withoutNode, notTheInterpreter] }] },
};

// helpers.ts is itself only a list of exports, which two entries share.
const onlyPackages = {
  regex: "^(?!@foreshell/|\\./(binary/)?helpers\\.js$)",
  message: "src/ holds only entry points. Put code in a package.",
};
const entryPoints = {
  files: ["src/**"],
  rules: { "no-restricted-imports": ["error", { patterns: [byName, onlyPackages] }] },
};

export default typescript.config(
  { ignores: ["**/dist", "**/fixtures"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { "no-control-regex": "off" } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["src/**/*.ts", "packages/*/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  layering,
  descriptions,
  entryPoints,
);
