import { analyze } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { mention } from "../src/index.js";

const mentionOf = (source) => mention(analyze(source).invocations[0].argv);

test("a mention shows that it has left words out, however short they are", () => {
  expect(mentionOf("rm {1..31}")).toMatch(/ 30 31`$/);
  expect(mentionOf("rm {1..31} src")).toMatch(/ 30 31 …`$/);
});
