import { textsOf, type ParsedText } from "@foreshell/analysis/internal";
import { parse, walk, type Script, type SimpleCommand } from "@foreshell/lexer";
import { defineDetector } from "../../engine/define.js";
import { perCheck } from "../../engine/state.js";
import { applyEdits, correction } from "../../shared/correction.js";
import type { Context, Edit } from "../../types.js";
import type { Fault, ShellName } from "./fault.js";
import { heredocFault, openingOf } from "./heredocs.js";
import { mayHavePiecedWord, nestedQuoteFault } from "./nested-quotes.js";
import { ampersandFault, isBare, redirectFault, strayOptionFault } from "./operators.js";
import { feedsInput, stageFault } from "./pipes.js";
import { syntaxFault } from "./syntax.js";

/** Beyond this many, the rest are found once these have been corrected. */
const MOST_FAULTS = 16;
/** Each may have to be compared with all the text after it. */
const MOST_HEREDOCS = 256;
/** After one of these, the shell may parse the next line by other rules. */
const CHANGES_SYNTAX = ["alias", "setopt", "unsetopt", "emulate", "enable", "disable"];

const calledFunctions = perCheck(({ analysis }) => {
  const steps = analysis.invocations.flatMap(({ via }) => via);
  return new Set(steps.flatMap((step) => (step.kind === "function" ? step.name : [])));
});

function isOnlyText(word: SimpleCommand["words"][number]): boolean {
  const only = word.kind === "word" && word.parts.length === 1 ? word.parts[0] : undefined;
  return only?.kind === "literal" || only?.kind === "single-quoted";
}

/** The faults of a text that parses, outside functions that are never called. */
function faultsIn(text: string, script: Script, shell: ShellName, context: Context<unknown>): Fault[] {
  const commands: SimpleCommand[] = [];
  const functions: string[] = [];
  const faults: Fault[] = [];
  let heredocs = 0;
  let misplacedEnd: Fault | undefined;
  const add = (fault: Fault | undefined): void => void (fault && faults.push(fault));
  walk(script, (node) => {
    if (node.kind === "function") {
      functions.push(node.name);
      return calledFunctions(context).has(node.name);
    }
    if (node.kind === "simple") {
      commands.push(node);
      return node.assignments.length > 0 || node.redirects.length > 0 || !node.words.every(isOnlyText);
    }
    if (node.kind === "pipeline")
      for (const stage of node.commands.slice(1))
        if (stage.kind === "simple" && stage.redirects.some(feedsInput)) add(stageFault(text, stage, shell));
    const opening = node.kind === "redirect" ? openingOf(node) : undefined;
    if (opening && heredocs++ < MOST_HEREDOCS) misplacedEnd ??= heredocFault(text, opening);
    return true;
  });
  // What follows such a heredoc was not written as commands.
  if (misplacedEnd) return [misplacedEnd];
  for (const command of commands) {
    if (faults.length >= MOST_FAULTS) break;
    const option = text[command.start] === "-" ? strayOptionFault(text, command, commands) : undefined;
    const isCall = option && functions.includes(text.slice(option.span.start, option.span.end));
    for (const redirect of command.redirects) if (isBare(redirect)) add(redirectFault(text, command, redirect));
    if (!isCall) add(option);
    if (text[command.end] === "&") add(ampersandFault(text, command));
    if (mayHavePiecedWord(command)) add(nestedQuoteFault(text, command));
  }
  return faults.slice(0, MOST_FAULTS);
}

/** Whether the text is surely read by the shell that it was parsed for. `eval` often hides one shell's syntax from another. */
function isShellSure({ via, remote, shell }: ParsedText, context: Context<unknown>): boolean {
  const step = via.at(-1);
  if (!step) return context.shellIsSure !== false;
  return !remote && step.kind === "shell" && step.invocation.program === shell;
}

function faultsOf(source: ParsedText, context: Context<unknown>): Fault[] {
  const { code, parsed, shell } = source;
  const [error] = parsed.errors;
  if (!error) return faultsIn(code.text, parsed.script, shell, context);
  const changesSyntax = context.analysis.invocations.some(({ program = "" }) => CHANGES_SYNTAX.includes(program));
  // A hole may hold the quote or the keyword that seems to be missing.
  if (code.holes || source.leavesBeforeError || changesSyntax) return [];
  const runsLinesBefore = parsed.script.statements.length > 0;
  const fault = syntaxFault({ text: code.text, shell, error }, isShellSure(source, context), runsLinesBefore);
  return fault ? [fault] : [];
}

/** The edits of all the faults, if together they leave a text in which nothing is misread. */
function cureFor(faults: readonly Fault[], { code, shell }: ParsedText, context: Context<unknown>): Edit[] | undefined {
  if (!faults.every(({ edits }) => edits)) return undefined;
  const edits = faults.flatMap((fault) => fault.edits ?? []).sort((left, right) => left.start - right.start);
  if (edits.some((edit, index) => edit.start < (edits[index - 1]?.end ?? 0))) return undefined;
  const text = applyEdits(code.text, edits);
  const { script, errors } = parse(text, { shell });
  return errors.length === 0 && faultsIn(text, script, shell, context).length === 0 ? edits : undefined;
}

function report(faults: readonly Fault[], source: ParsedText, isCommand: boolean, context: Context<unknown>): void {
  // An edit inside a string would need that string's quoting too.
  const cure = isCommand ? cureFor(faults, source, context) : undefined;
  const step = source.via.at(-1);
  const runner = step && "invocation" in step ? step.invocation.program : undefined;
  const where = isCommand ? "" : `In the code that ${runner ? `\`${runner}\`` : "this"} runs: `;
  for (const [index, fault] of faults.entries()) {
    const { kind, advice, isRepair, edits } = fault;
    context.report({
      kind,
      message: where + fault.message,
      fix: cure && index === 0 ? correction(`${advice}:`, context.source, cure) : `${advice}.`,
      severity: fault.onlyWarns ? "warn" : undefined,
      span: source.code.locate(fault.span),
      edits: isCommand && isRepair ? edits : undefined,
      // Broken code may be given to a shell to see what it does.
      mayBeMeant: !isCommand && kind === "syntax",
    });
  }
}

export const misreadText = defineDetector({
  id: "misread-text",
  summary: "Text that the shell cannot parse, or reads otherwise than it was written",
  severity: "deny",
  examples: {
    bad: ["pip install requests>=2.31", "curl https://example.com/items?page=2&limit=10"],
    good: ["pip install 'requests>=2.31'", "make build>build.log"],
  },
  checkCommand(context) {
    const texts = textsOf(context.analysis);
    for (const text of texts) {
      const faults = faultsOf(text, context);
      if (faults.length === 0) continue;
      const isCommand = text === texts[0];
      report(faults, text, isCommand, context);
      // The code inside a command that is misread is not the code that was meant.
      if (isCommand) return;
    }
  },
});
