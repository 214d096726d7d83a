import { test } from "vitest";
import { holdPromises, TIMEOUT } from "./promises.js";

const LEAST_KNOWN_SHARE = 0.8;

test("in bash, nothing is missed and nothing is invented", { timeout: TIMEOUT }, (context) =>
  holdPromises("bash", LEAST_KNOWN_SHARE, context),
);
