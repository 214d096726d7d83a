import type { Dialect } from "./actions.js";
import type { Catalogue, Program } from "./description.js";

function shell(dialect: Dialect): Program {
  return { ownSyntax: true, does: [{ do: "interpret", dialect }] };
}

export const SHELLS: Catalogue = {
  bash: () => shell("bash"),
  zsh: () => shell("zsh"),
  sh: () => shell("sh"),
  dash: () => shell("sh"),
  ash: () => shell("sh"),
  ksh: () => shell("sh"),
};
