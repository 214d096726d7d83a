// A stage with a heredoc has two inputs. bash gives it the heredoc alone; zsh gives it the pipe and then the heredoc.
import { baseName, codeOptionOf, known } from "@foreshell/analysis/internal";
import { quote, type Redirect, type SimpleCommand, type Word } from "@foreshell/lexer";
import { plainText, wordsOf } from "../../shared/written.js";
import type { Edit } from "../../types.js";
import { lineAt, shown, type Fault, type ShellName } from "./fault.js";

/** How code in the usual languages reads its input: `sys.stdin`, `input()`, `readFileSync(0)`, `<>`, `read -r`. */
const READS_INPUT = /stdin|\b(?:file)?input\b[.(]|(?:open|Sync)\(0\b|<>|ARGF|\bread -r\b/i;

interface Interpreter {
  readonly word: Word;
  readonly codeOption: string;
  readonly rest: readonly Word[];
  /** ssh joins its arguments, so that the quotes around code would be lost. */
  readonly isBehindSsh: boolean;
}

export function feedsInput({ descriptor, operator }: Redirect): boolean {
  return (descriptor ?? 0) === 0 && operator.startsWith("<<");
}

/** `3<&0` keeps the pipe within reach. */
function copiesInput({ operator, target }: Redirect): boolean {
  return operator === "<&" && plainText(target) === "0";
}

/** The program, behind any wrapper, that takes its code from stdin. */
function interpreterOf(command: SimpleCommand): Interpreter | undefined {
  const words = wordsOf(command);
  for (const [index, word] of words.entries()) {
    const codeOption = codeOptionOf(baseName(known(plainText(word) ?? "")) ?? "");
    if (!codeOption) continue;
    const rest = words.slice(index + 1);
    const takesScript = rest.length > 0 && !["-", "-s"].includes(plainText(rest[0]) ?? "");
    const isBehindSsh = words.slice(0, index).some((each) => plainText(each) === "ssh");
    return takesScript ? undefined : { word, codeOption, rest, isBehindSsh };
  }
  return undefined;
}

/** Moves the heredoc's code into an argument. */
function asArgument(text: string, { word, codeOption, rest }: Interpreter, redirect: Redirect): Edit[] | undefined {
  const { heredoc } = redirect;
  const code = heredoc ? plainText({ ...heredoc, kind: "word" }) : undefined;
  if (!heredoc || code === undefined || rest.length > 1 || heredoc.end === text.length) return undefined;
  const last = rest[0] ?? word;
  if (redirect.start < last.end) return undefined;
  return [
    { start: word.end, end: last.end, text: ` ${codeOption} ${quote(code.trimEnd())}` },
    { start: text.slice(0, redirect.start).trimEnd().length, end: redirect.end, text: "" },
    { start: heredoc.start - 1, end: lineAt(text, heredoc.end).end, text: "" },
  ];
}

/** For a stage that reads a pipe. */
export function stageFault(text: string, stage: SimpleCommand, shell: ShellName): Fault | undefined {
  const redirect = stage.redirects.find(feedsInput);
  const [first] = stage.words;
  if (!redirect || !first || stage.redirects.some(copiesInput)) return undefined;
  const interpreter = interpreterOf(stage);
  // In zsh, two inputs to any other program may be just what is wanted.
  if (shell === "zsh" && !interpreter) return undefined;
  const program = shown(text, interpreter?.word ?? first);
  const input = redirect.heredoc ? "heredoc" : "here-string";
  const body = redirect.heredoc ?? redirect.target;
  const message =
    shell === "zsh"
      ? `zsh joins the pipe and the ${input}, so ${program} takes the piped data for the start of its code, and finds its input empty.`
      : `The ${input} replaces the pipe as the input of ${program}, so the piped data never reaches it.`;
  return {
    kind: "displaced-pipe",
    span: redirect,
    message,
    advice: interpreter
      ? `Give the code as an argument with \`${interpreter.codeOption}\`, which leaves stdin to the pipe`
      : `Put the ${input} on the command that is to read it, or pass one of the two inputs as a file`,
    edits: interpreter && !interpreter.isBehindSsh ? asArgument(text, interpreter, redirect) : undefined,
    onlyWarns: !interpreter || !READS_INPUT.test(text.slice(body.start, body.end)),
  };
}
