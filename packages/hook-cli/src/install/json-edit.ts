// Edits of JSON with comments that leave every other byte alone: `remove` undoes `append`. The editor in jsonc-parser
// reformats the neighbouring lines and drops their comments, so only its parser is used.
import type * as Jsonc from "jsonc-parser";
import { jsonParser, type JsonPath } from "../system/settings-file.js";

function endOf(node: Jsonc.Node): number {
  return node.offset + node.length;
}

export class JsonDocument {
  private constructor(
    private readonly parser: typeof Jsonc,
    public text: string,
  ) {}

  static async of(text: string): Promise<JsonDocument> {
    return new JsonDocument(await jsonParser(), text);
  }

  get(path: JsonPath): unknown {
    const node = this.find(path);
    return node && this.parser.getNodeValue(node);
  }

  /** Whether the object or list holds nothing, not even a comment. */
  isEmpty(path: JsonPath): boolean {
    const node = this.find(path);
    return node?.children !== undefined && this.text.slice(node.offset + 1, endOf(node) - 1).trim() === "";
  }

  startObject(): void {
    const ended = this.text === "" || this.text.endsWith("\n");
    this.text += `${ended ? "" : this.newline}{}${this.newline}`;
  }

  replace(path: JsonPath, value: string): void {
    const node = this.nodeAt(path);
    this.splice(node.offset, endOf(node), JSON.stringify(value));
  }

  /** Adds an element to a list, or with a key, a member to an object. */
  append(path: JsonPath, value: unknown, key?: string): void {
    const parent = this.nodeAt(path);
    const last = parent.children?.at(-1);
    const close = endOf(parent) - 1;
    const at = this.text.slice(0, close).trimEnd().length;
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    const comma = last && this.commaAfter(last);
    const trailing = comma === undefined ? "" : ",";
    if (last && !this.text.slice(parent.offset, close).includes("\n")) {
      this.splice(at, at, ` ${label}${JSON.stringify(value)}${trailing}`);
    } else {
      const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
      const outer = this.indentAt(parent.offset);
      const lineStart = this.newline + (last ? this.indentAt(last.offset) : outer + unit);
      const member = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", lineStart);
      this.splice(at, at, member + trailing + (!last && at === close ? this.newline + outer : ""));
    }
    if (last && comma === undefined) this.splice(endOf(last), endOf(last), ",");
  }

  remove(path: JsonPath): void {
    const value = this.nodeAt(path);
    const node = value.parent?.type === "property" ? value.parent : value;
    const siblings = node.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(node) - 1];
    const comma = this.commaAfter(node) ?? (previous && this.commaAfter(previous));
    if (comma !== undefined && comma > node.offset) this.splice(comma, comma + 1, "");
    const before = this.text.slice(0, node.offset).trimEnd();
    // The line break that ends a `//` comment has to stay, if more follows on the member's line.
    const endsComment =
      before.slice(before.lastIndexOf("\n") + 1).includes("//") && !/^[ \t]*\r?\n/.test(this.text.slice(endOf(node)));
    const breaksLine = this.text.slice(before.length, node.offset).includes("\n");
    this.splice(endsComment && breaksLine ? node.offset : before.length, endOf(node), "");
    if (comma !== undefined && comma < node.offset) this.splice(comma, comma + 1, "");
    if (!this.isEmpty(path.slice(0, -1))) return;
    const parent = this.nodeAt(path.slice(0, -1));
    this.splice(parent.offset + 1, endOf(parent) - 1, "");
  }

  private get newline(): string {
    return this.text.includes("\r\n") ? "\r\n" : "\n";
  }

  /** Of two equal keys the last counts, as it does for the host. */
  private find(path: JsonPath): Jsonc.Node | undefined {
    let node = this.parser.parseTree(this.text, [], { allowTrailingComma: true, allowEmptyContent: true });
    for (const step of path) {
      const children = node?.children;
      node =
        typeof step === "number"
          ? children?.[step]
          : children?.findLast((pair) => pair.children?.[0]?.value === step)?.children?.[1];
    }
    return node;
  }

  private nodeAt(path: JsonPath): Jsonc.Node {
    const node = this.find(path);
    if (!node) throw new Error(`nothing is at ${path.join(".")}`);
    return node;
  }

  private commaAfter(node: Jsonc.Node): number | undefined {
    const scanner = this.parser.createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
  }

  private splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}
