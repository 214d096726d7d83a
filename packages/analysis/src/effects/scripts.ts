// Child shells, and the scripts that they are given.
import { BYTES } from "../budget/costs.js";
import { passStatus } from "../builtins/code.js";
import { applyOptions } from "../builtins/set.js";
import { dialectNamed, type Dialect } from "../dialect.js";
import { type CodeForm, runCode } from "../execution/code.js";
import { frameWith, through, type Call, type Frame, type Outcome } from "../execution/frame.js";
import { runProcess } from "../execution/processes.js";
import { describedProgram } from "../programs/catalogue.js";
import { descriptorAt } from "../state/descriptors.js";
import { OPTIONS, shellWith, type Shell } from "../state/shell.js";
import { consume, readFile, streamNamed } from "../state/streams.js";
import { scalar } from "../state/variables.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { computed, concat, known, knownPrefix, piecesOf, showValue, splits, splitting } from "../values/value.js";
import { runOpaque, runUnknown } from "./opaque.js";
import { causeOf, mayHaveWritten, recordEffect } from "./record.js";

/** A child shell takes the stack of this many nested commands. */
const DEPTH_PER_SHELL = 3;

function dialectOf(name: string): Dialect | undefined {
  const actions = describedProgram(name)?.program.does;
  const [first] = typeof actions === "object" ? actions : [];
  return first?.do === "interpret" ? dialectNamed(first.dialect) : undefined;
}

function isOnDisk(text: Value): boolean {
  const only = text.known || text.pieces.length > 1 ? undefined : text.pieces[0];
  return typeof only === "object" && (only.kind === "file" || only.kind === "changed");
}

/**
 * The code in a file, or undefined for a script on disk, which is not read. A script that the command wrote and that
 * something may have changed since is taken as it was written, followed by a hole.
 */
function writtenCode(name: Value, { shell }: Call): Value | undefined {
  const path = resolvePath(shell.cwd, name);
  const text = readFile(shell, name);
  const stream = streamNamed(shell, name, path);
  if (stream) consume(shell, stream);
  if (stream || !isOnDisk(text)) return stream?.kind === "caller" ? undefined : text;
  const entry = shell.files.entry(path);
  if (!entry || entry.kind === "absent" || entry.kind === "directory") return undefined;
  if (entry.content === text || isOnDisk(entry.content))
    return entry.kind === "file" && isOnDisk(entry.content) ? undefined : text;
  return concat(concat(entry.content, known("\n")), text);
}

/** A script on disk is no gap, but one that this command may have put there is: `cp a.sh b.sh; bash b.sh`. */
function noteUnreadScript(name: Value, call: Call): void {
  if (!mayHaveWritten(name, call)) return;
  const message = `this command may have written ${showValue(name)}, whose code is not known`;
  call.frame.run.gap("unknown-code", message, call.invocation.span);
}

/** The code that a shell finds in a file, if that is known. */
export function scriptAt(name: Value, call: Call): Value | undefined {
  const code = writtenCode(name, call);
  if (!code) noteUnreadScript(name, call);
  recordEffect("read", name, {}, causeOf(call));
  return code;
}

/** The state that a new shell starts in: the exported variables and functions, and its default options. */
export function newShell(parent: Shell, dialect: Dialect, { run }: Frame): Shell {
  const none = parent.functions.cleared();
  let functions: Shell["functions"] = none;
  run.budget.spend(BYTES.exportedFunction * parent.exportedFunctions.length);
  for (const name of run.budget.outOfBytes || !dialect.sharesFunctions ? [] : parent.exportedFunctions)
    functions = functions.set(name, parent.functions.get(name));
  const variables = parent.variables.child().set("PWD", scalar(parent.cwd, true));
  const options = dialect.defaultOptions;
  const fresh = { options, possibleOptions: options, last: undefined, stages: undefined, jobs: undefined };
  return shellWith(parent, {
    ...fresh,
    variables,
    functions,
    hidden: none,
    name: computed("the shell's name"),
    positional: [],
    directories: [],
  });
}

/** Runs code in `child`, a new shell, on behalf of the call. */
export function runInShell(
  code: Value,
  child: Shell,
  dialect: Dialect,
  call: Call,
  frame: Frame,
  form: CodeForm = "string",
): Outcome {
  const outer = frameWith(frame, { errexitIgnored: false, callers: [] });
  frame.run.depth += DEPTH_PER_SHELL;
  const outcome = runProcess(call.shell, child, outer, dialect, (shell, inner) =>
    runCode(code, call.invocation, shell, inner, form),
  );
  frame.run.depth -= DEPTH_PER_SHELL;
  return outcome;
}

function codeFromInput(call: Call): Value | undefined {
  const { shell, invocation } = call;
  const input = descriptorAt(shell.descriptors, 0);
  const code =
    input.kind === "input" && isOnDisk(invocation.stdin ?? known(""))
      ? scriptAt(input.path.value, call)
      : invocation.stdin;
  // The script's commands share its input, and find there whatever of it the shell has not read yet.
  consume(shell, input);
  return code && !isOnDisk(code) ? code : undefined;
}

export function runShell(call: Call, dialect: Dialect, words: readonly Value[]): Outcome {
  const { invocation, frame } = call;
  const child = newShell(call.shell, dialect, frame);
  const { letters, operands } = applyOptions(words, child, dialect, call);
  if (letters.includes("?") || child.options & OPTIONS.noexec) return runOpaque(call, { asks: true });
  const first = operands[0];
  let code: Value | undefined;
  let parameters = operands;
  if (letters.includes("c")) [code, ...parameters] = operands;
  else if (first && !letters.includes("s")) code = scriptAt(first, call);
  else [code, parameters] = [codeFromInput(call), [child.name, ...operands]];
  // An unknown word may be `-c`: `bash $FLAGS 'code'`.
  if (
    first &&
    !first.known &&
    operands.length > 1 &&
    !letters.includes("c") &&
    knownPrefix(first) === "" &&
    splits(first)
  ) {
    frame.run.gap("unknown-code", `the options of ${call.name} are not known`, invocation.span);
  }
  if (!code) return runUnknown(call);
  child.streams = call.shell.streams;
  child.name = parameters[0] ?? child.name;
  child.positional =
    splits(child.name) && letters.includes("c")
      ? [splitting(computed("a list of unknown length"))]
      : parameters.slice(1);
  const inner = through(frame, { kind: "shell", invocation });
  return passStatus(runInShell(code, child, dialect, call, inner, letters.includes("c") ? "string" : "script"), call);
}

/** The file that this program's name means, if the command has written it: `./s.sh`, or `s.sh` on a PATH that it set. */
export function writtenProgram(name: Value, { shell }: Call): Value | undefined {
  if (!shell.files.hasEntries) return undefined;
  const wrote = (path: Value): boolean => shell.files.entry(resolvePath(shell.cwd, path)) !== undefined;
  if (!name.known || name.text.includes("/")) return wrote(name) ? name : undefined;
  const directories = splitAtColons(shell.variables.get("PATH").elements[0] ?? known(""));
  return directories.map((directory) => concat(directory, known(`/${name.text}`))).find(wrote);
}

function splitAtColons(search: Value): Value[] {
  if (!search.known && search.pieces.length === 1) return [];
  const directories: Value[] = [known("")];
  for (const piece of piecesOf(search)) {
    const parts =
      typeof piece === "string" ? piece.split(":", 32).map(known) : [{ known: false, pieces: [piece] } as const];
    directories.push(concat(directories.pop() as Value, parts[0] as Value), ...parts.slice(1));
  }
  return directories;
}

/** Runs the program as a script, if the command has written it and its `#!` line names a shell or is missing. */
export function runWrittenScript(call: Call): Outcome | undefined {
  const path = writtenProgram(call.invocation.argv[0] as Value, call);
  const code = path && writtenCode(path, call);
  if (!path || !code) {
    const name = call.invocation.argv[0] as Value;
    if (showValue(name).includes("/")) noteUnreadScript(name, call);
    return undefined;
  }
  const line = /^#!([^\n]{0,256})/.exec(knownPrefix(code))?.[1];
  const words = line === undefined ? [call.frame.process.dialect.scriptShell] : line.trim().split(/\s+/);
  if (words[0]?.endsWith("/env")) words.splice(0, words[1] === "-S" ? 2 : 1);
  const interpreter = words[0]?.slice(words[0].lastIndexOf("/") + 1) ?? "";
  const dialect = dialectOf(interpreter);
  if (!dialect) return runUnknown(call);
  return runShell(call, dialect, [...words.slice(1).map(known), known("--"), path, ...call.words]);
}
