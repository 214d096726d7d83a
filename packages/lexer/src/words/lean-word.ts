import type { Word, WordPart } from "../tree.js";

/** A word of bare text that makes its one part when asked, and so takes a third of the room. */
export class LeanWord implements Word {
  readonly kind = "word";
  readonly #text: string;

  constructor(
    readonly start: number,
    readonly end: number,
    text: string,
  ) {
    this.#text = text;
  }

  get parts(): readonly WordPart[] {
    return [{ kind: "literal", start: this.start, end: this.end, text: this.#text }];
  }
}
