// What the descriptions of git and gh say of a command, in short. "^" is the top of the checkout, "/…" things inside a
// folder, "!" the path with all below it, and "records" git's own.
import { analyze, showValue } from "@foreshell/analysis";
import { readingOf } from "@foreshell/analysis/internal";

export function reading(source) {
  const { invocations } = analyze(source, { cwd: "/p", env: { HOME: "/h" } });
  return readingOf(invocations.find(({ program }) => ["git", "gh"].includes(program)));
}

function show(action) {
  if (action.do === "start") return `start ${[action.command].flat().map(showValue).join("|")}`;
  if (action.do === "copy") return `move ${[...action.sources, action.destination].map(showValue).join(" ")}`;
  if (!action.path) return action.do;
  const path = `${action.fromCheckout ? "^" : ""}${showValue(action.path)}`.replace(/^\^\.$/, "^");
  if (path === "^.git") return "records";
  return `${action.do} ${path}${action.inside ? "/…" : ""}${action.recursive ? "!" : ""}`;
}

export function actionsOf(source) {
  return reading(source).actions.map(show).join(", ");
}

/** Rows of an expectation and the commands that share it, as one case for each command. */
export function cases(program, rows) {
  return rows.flatMap(([expected, ...commands]) => commands.map((words) => [`${program} ${words}`, expected]));
}

export const ANY_FILE = "records, write ^/…, remove ^/…";
