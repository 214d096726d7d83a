import { parse, walk } from "../src/index.js";

/** A node on one line: literals bare, words as their parts joined by `+`, the rest as `kind:details(children)`. */
export function outline(node): string {
  const children = [];
  walk(node, (child) => child === node || (children.push(outline(child)), false));
  if (node.kind === "literal") return node.text;
  if (node.kind === "word") return children.join("+") || "∅";
  if (node.kind === "script") return children.join("; ");
  if (node.kind === "simple") return `[${children.join(" ")}]`;
  if ("text" in node) return `${node.kind}<${node.text}>`;
  const details = Object.entries(node).flatMap(([key, value]) => {
    if (["kind", "start", "end", "braced"].includes(key) || value === "") return [];
    if (key === "flags") return value.map((flag) => [flag.letter, ...flag.arguments].join("·"));
    if (key === "operators" || key === "prefixes" || (key === "names" && node.kind === "tuple-for")) return value;
    return value === true ? [key] : typeof value === "string" || typeof value === "number" ? [value] : [];
  });
  return [node.kind, ...details].join(":") + (children.length > 0 ? `(${children.join(" ")})` : "");
}

export function outlineOf(source: string, options?) {
  return outline(parse(source, options).script);
}

/** The outline of `source` as the one argument of a command. */
export function argumentOutline(source: string, options?) {
  return outlineOf(`: ${source}`, options).slice(3, -1);
}
