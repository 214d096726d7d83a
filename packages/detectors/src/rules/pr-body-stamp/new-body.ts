// The text that an edit will send: its value, with each hole filled from the disk or from GitHub.
import type { Hole, Invocation, Value } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";
import { MissingPort } from "../../engine/ports.js";
import type { Context } from "../../types.js";
import { causeOf } from "../../shared/wording.js";
import type { Edit } from "./edit.js";
import { readFetch } from "./fetch.js";
import { bodyField, liveBody } from "./live-body.js";
import { whyUnknown } from "./wording.js";

export type Prediction =
  /** One text for each way that the command's tests can go. `absent` are the files that it reads and are not there. */
  | { readonly texts: readonly string[]; readonly absent: readonly string[] }
  | { readonly texts?: undefined; readonly obstacle: string };

const MOST_TEXTS = 1024;
const MOST_CHARACTERS = 64 << 20;
const DEEPEST_BRANCHING = 200;
const TOO_MANY = "it can be put together in too many ways to check";

class Obstacle extends Error {}

function unknown(hole: Hole): Obstacle {
  return new Obstacle(
    `it is known only once the command has run, as it holds ${whyUnknown({ known: false, pieces: [hole] })}`,
  );
}

/** `$(…)` drops NUL bytes and trailing newlines. */
function substituted(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n" || text[end - 1] === "\0") end--;
  return text.slice(0, end).replaceAll("\0", "");
}

class Filler {
  readonly absent = new Set<string>();
  private readonly filled = new Map<number, readonly string[]>();
  private characters = 0;

  constructor(
    private readonly call: Invocation,
    private readonly own: { readonly key: string; readonly text: string },
    private readonly context: Context<unknown>,
  ) {}

  async texts(value: Value, depth: number): Promise<readonly string[]> {
    let texts = [""];
    for (const piece of piecesOf(value)) {
      const endings = typeof piece === "string" ? [piece] : await this.fill(piece, depth);
      if (texts.length * endings.length > MOST_TEXTS) throw new Obstacle(TOO_MANY);
      texts = texts.flatMap((text) => endings.map((ending) => text + ending));
      for (const text of texts) this.characters += text.length;
      if (this.characters > MOST_CHARACTERS) throw new Obstacle("it is too large to check");
    }
    return texts;
  }

  private async fill(hole: Hole, depth: number): Promise<readonly string[]> {
    let texts = this.filled.get(hole.id);
    if (texts) return texts;
    if (hole.kind === "branches") {
      if (depth > DEEPEST_BRANCHING) throw new Obstacle(TOO_MANY);
      const options = new Set<string>();
      for (const option of hole.options) for (const text of await this.texts(option, depth + 1)) options.add(text);
      texts = [...options];
    } else texts = [hole.kind === "file" ? await this.file(hole) : await this.fetched(hole)];
    if (hole.trimmed) texts = texts.map(substituted);
    this.filled.set(hole.id, texts);
    return texts;
  }

  /** Behind ssh, a file is one of this machine only if its text is handed over: `ssh host gh … -F - < body.md`. */
  private isLocal(hole: Hole): boolean {
    if (!this.call.remote) return true;
    const holds = (value: Value | undefined): boolean =>
      value?.known === false && value.pieces.some((piece) => typeof piece === "object" && piece.id === hole.id);
    return this.call.via.some(
      (step) =>
        "invocation" in step && !step.invocation.remote && [step.invocation.stdin, ...step.invocation.argv].some(holds),
    );
  }

  private async file(hole: Hole & { kind: "file" }): Promise<string> {
    const { path } = hole;
    if (!this.isLocal(hole)) throw new Obstacle("it is read from a file on another machine");
    if (!path.known) throw new Obstacle(`it is read from a file whose path holds ${whyUnknown(path)}`);
    try {
      const text = await this.context.ports.readFile(path.text);
      if (text === undefined) this.absent.add(path.text);
      return text ?? "";
    } catch (error) {
      throw error instanceof MissingPort ? error : new Obstacle(causeOf(error));
    }
  }

  private async fetched(hole: Hole): Promise<string> {
    const printed = hole.kind === "output" && hole.stream !== "stderr";
    const fetch = printed ? readFetch(hole.invocation, this.context) : undefined;
    if (!fetch) throw unknown(hole);
    const { target, ending } = fetch;
    if (target.key === this.own.key) return this.own.text + ending;
    if (!target.query) throw unknown(hole);
    const live = await liveBody(target, this.context).catch((error: unknown) => {
      throw error instanceof MissingPort ? error : new Obstacle(causeOf(error));
    });
    if (live.text !== undefined) return live.text + ending;
    throw new Obstacle(`it holds the description of ${target.name}, which could not be read (${live.failure})`);
  }
}

/** `live` stands for the description of the pull request that is edited, wherever the command fetches that. */
export async function predictBody(
  call: Invocation,
  { target, body }: Edit,
  live: string,
  context: Context<unknown>,
): Promise<Prediction> {
  if (body.mayBeOption) return { obstacle: `an argument that may set it holds ${whyUnknown(body.content)}` };
  const filler = new Filler(call, { key: target.key, text: live }, context);
  try {
    const texts = await filler.texts(body.content, 0);
    const absent = [...filler.absent];
    if (!body.json) return { texts, absent };
    const objects = texts.map((text) => bodyField(text.replace(/^\ufeff/, "")));
    if (!objects.includes(undefined)) return { texts: objects.map((object) => object?.body ?? live), absent };
    return { obstacle: absent[0] ? `${absent[0]} does not exist` : "the text of --input is not a JSON object" };
  } catch (error) {
    if (error instanceof Obstacle) return { obstacle: error.message };
    throw error;
  }
}
