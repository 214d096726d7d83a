// What a description says of a command, in a form short enough for a table.
import { analyze, showValue, type Value } from "@foreshell/analysis";
import { readingOf, type Action } from "@foreshell/analysis/internal";

/** Alternatives are shown as `{a,b}`. */
export function shown(value: Value): string {
  if (value.known) return value.text;
  const showPiece = (piece) => {
    if (typeof piece === "string") return piece;
    if (piece.kind !== "branches") return showValue({ known: false, pieces: [piece] });
    return `{${piece.options.map(shown).join(",")}}`;
  };
  return value.pieces.map(showPiece).join("");
}

function showAction(action: Action): string {
  if (action.do === "start") {
    const place = action.directory ? ` in ${shown(action.directory)}` : "";
    return `start ${[action.command].flat().map(shown).join(" ")}${place}`;
  }
  if ("files" in action) return [action.do, ...action.files.map(shown)].join(" ") + (action.append ? " >>" : "");
  if ("text" in action) return `print ${shown(action.text)}`;
  if (!("path" in action)) return action.do;
  const reach = action.inside ? " inside" : action.recursive ? " all" : "";
  return `${action.do}${reach} ${shown(action.path)}`;
}

/** The reading of the last invocation that the command itself names. */
export function readingIn(command: string, platform = "linux") {
  const { invocations } = analyze(command, { cwd: "/p", env: { HOME: "/h" }, platform });
  return readingOf(invocations.findLast(({ via }) => via.length === 0));
}

export function said(command: string, platform?: string): string {
  return readingIn(command, platform).actions.map(showAction).join("; ");
}
