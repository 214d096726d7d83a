// The invocations of gh that replace a pull request's description.
import type { Invocation, Value } from "@foreshell/analysis";
import { keyOf, known, knownPrefix, textOf } from "@foreshell/analysis/internal";
import { readGh, type GhCommand } from "../../shared/gh.js";
import type { Context } from "../../types.js";
import { requestedTarget, selectedTarget, type Target } from "./target.js";

export interface NewBody {
  readonly content: Value;
  /** The argument that ends with the content, unless that comes from a file. */
  readonly argument?: Value;
  /** The content is a JSON object, whose field `body` is the description. */
  readonly json?: boolean;
  /** The content is an unknown argument, which may be an option that sets the description. */
  readonly mayBeOption?: boolean;
}

export interface Edit {
  readonly target: Target;
  readonly body: NewBody;
}

const STARTS_AS_OPERAND = /^[^-]/;
/** The known start of `--$NAME` or `--body$REST`, but not of `--title=$TEXT`. */
const UNFINISHED_OPTION = /^--[^=]*$/;
const BEFORE_THE_TEXT = ["", "--body=", "body="];

function read(call: Invocation, file: Value): Value {
  return call.readFile(textOf(file) === "-" ? "/dev/stdin" : file);
}

/** The text may be an argument, or the end of one, as in `--body=text`. */
function argumentHolding({ argv }: Invocation, text: Value | undefined): Value | undefined {
  if (!text) return undefined;
  const spellings = BEFORE_THE_TEXT.map((start) => start + keyOf(text));
  const [argument, another] = argv.filter((word) => spellings.includes(keyOf(word)));
  return another ? undefined : argument;
}

/** gh takes one operand, so an unknown word beside it can only be options, or nothing. */
function sortWords(call: Invocation, { options }: GhCommand): { operand?: Value; stray?: NewBody } {
  const plain = (word: Value): boolean => word.known || STARTS_AS_OPERAND.test(knownPrefix(word));
  const operand = options.operands.find(plain) ?? options.operands[0];
  const others = options.operands.slice(0, options.separator);
  const at = others.indexOf(operand as Value);
  const content =
    others.find((word, index) => index !== at && !plain(word)) ??
    (options.options.some(({ recognized }) => !recognized)
      ? call.argv.find((word) => !word.known && UNFINISHED_OPTION.test(knownPrefix(word)))
      : undefined);
  return { operand, stray: content && { content, mayBeOption: true } };
}

function readPrEdit(call: Invocation, gh: GhCommand, context: Context<unknown>): Edit | undefined {
  const { options } = gh;
  const text = options.last("--body");
  const file = textOf(options.last("--body-file")) === "" ? undefined : options.last("--body-file");
  // gh rejects the two together, and edits nothing.
  if (text && file?.known) return undefined;
  const { operand, stray } = sortWords(call, gh);
  const content = text ?? (file && read(call, file));
  // `gh pr edit $ARGS` has nothing to edit unless the word holds options.
  const bare = operand && !operand.known && operand.splits && options.options.every(({ name }) => name === "--repo");
  const body =
    stray ??
    (content
      ? { content, argument: argumentHolding(call, text) }
      : bare
        ? { content: operand, mayBeOption: true }
        : undefined);
  return body && { target: selectedTarget(call, gh, operand, context), body };
}

function readApiEdit(call: Invocation, gh: GhCommand, context: Context<unknown>): Edit | undefined {
  if (!gh.request) return undefined;
  const { method, fields, input } = gh.request;
  const { stray } = sortWords(call, gh);
  // Fields without -X make a POST. Sent to a pull request itself, that can only be meant as an edit.
  if (method.known && method.text !== "PATCH" && method.text !== "POST") return undefined;
  const field = fields.findLast(
    ({ name, value }) => name === "body" || (name === undefined && "body".startsWith(knownPrefix(value))),
  );
  let body = stray;
  if (input) body ??= { content: read(call, input), json: true };
  else if (field?.file) body ??= { content: read(call, field.file), mayBeOption: !field.name };
  else if (field)
    body ??= { content: field.value, argument: argumentHolding(call, field.value), mayBeOption: !field.name };
  const target = body && requestedTarget(call, gh, context);
  return body && target && { target, body };
}

export function readEdit(call: Invocation, context: Context<unknown>): Edit | undefined {
  let gh = readGh(call);
  const [action] = gh.options.operands;
  if (gh.command === "pr" && action && !action.known) {
    // `gh pr "$ACTION" 7 --body …` may be an edit.
    const at = call.argv.indexOf(action);
    gh = readGh({ argv: call.argv.with(at, known("edit")), env: (name) => call.env(name) });
    if (!gh.options.has("--body", "--body-file")) return undefined;
  }
  if (gh.options.has("--help")) return undefined;
  return gh.command === "pr edit" ? readPrEdit(call, gh, context) : readApiEdit(call, gh, context);
}
