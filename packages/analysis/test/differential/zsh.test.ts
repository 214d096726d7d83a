import { test } from "vitest";
import { holdPromises, TIMEOUT } from "./promises.js";

const LEAST_KNOWN_SHARE = 0.6;

test("in zsh, nothing is missed and nothing is invented", { timeout: TIMEOUT }, (context) =>
  holdPromises("zsh", LEAST_KNOWN_SHARE, context),
);
