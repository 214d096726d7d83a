import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const layers = ["lexer", "analysis", "detectors", "hook-cli"];

// Imports go one way, and only the last layer may use Node or another package.
const layering = layers.map((name, index) => {
  const portable = name !== "hook-cli";
  const later = layers.slice(index).map((layer) => `@foreshell/${layer}`);
  const patterns = [
    { group: [...later, "foreshell"], message: `Imports go one way: ${layers.join(", then ")}.` },
    { regex: `/(${layers.join("|")})/(src|dist)|^@foreshell/(?!analysis/internal$).+/`, message: "Import another package by its name." },
    ...(portable ? [{ regex: "^(?!\\.|@foreshell/)", message: "This package has to run without Node." }] : []),
  ];
  return {
    files: [`packages/${name}/src/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": ["error", ...(portable ? ["process", "Buffer", "require", "console"] : [])],
    },
  };
});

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
);
