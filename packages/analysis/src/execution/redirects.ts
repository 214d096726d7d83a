// Redirects change the descriptor table in the order written, so `2>&1 >/dev/null` and `>/dev/null 2>&1` differ.
import type { Redirect, Span } from "@foreshell/lexer";
import { recordBare, recordEffect, type Cause } from "../effects/record.js";
import { Expander, expandHeredoc, expandText, expandWords } from "../expansion/words.js";
import { MOST_DESCRIPTORS, MOST_INPUTS } from "../limits.js";
import { anyOf, CALLER, descriptorAt, DISCARDED, fromTable, tableOf, withDescriptor } from "../state/descriptors.js";
import type { Descriptor, Descriptors, InputSource, OpenWrite } from "../state/descriptors.js";
import { changed, now } from "../state/files.js";
import type { Shell } from "../state/shell.js";
import { descriptorNamed, isSystemPath, pipeNamed, readFile, send, streamNamed } from "../state/streams.js";
import type { Effect, Invocation, Value } from "../types.js";
import { endOfDigits } from "../values/characters.js";
import { resolvePath, type Path } from "../values/path.js";
import { computed, concat, either, EMPTY, known, textOf } from "../values/value.js";
import type { Multios } from "../zsh/multios.js";
import { assignText } from "./assignment.js";
import type { Frame, Outcome } from "./frame.js";
import { eachState } from "./outcome.js";
import { leaveGap } from "./unmodelled.js";

function isDevice({ key }: Path): boolean {
  return key.startsWith("/dev/") && !key.startsWith("/dev/shm/");
}

/** bash opens a connection for these. */
function isSocket({ key }: Path): boolean {
  return key.startsWith("/dev/tcp/") || key.startsWith("/dev/udp/");
}

function recordOpening(op: "read" | "write", name: Value, path: Path, cause: Cause): Effect | undefined {
  if (!isSocket(path)) return recordEffect(op, name, {}, cause);
  recordBare("network", cause);
  return undefined;
}

/** Opens a file for writing, as `>` or `>>` does. */
export function openOutput(name: Value, append: boolean, cause: Cause): Descriptor {
  const { shell, frame, span } = cause;
  const pipe = pipeNamed(shell, name);
  if (pipe !== undefined) return { kind: "pipe", key: pipe };
  const path = resolvePath(shell.cwd, name);
  if (path.key === "/dev/null") return DISCARDED;
  const number = descriptorNamed(path);
  if (number !== undefined) {
    const descriptor = descriptorAt(shell.descriptors, number);
    // Linux opens the file behind it afresh, with a position of its own: `{ echo a >/dev/stdout; } >f`.
    if (descriptor.kind === "output")
      shell.files = shell.files.write(descriptor.path, changed(descriptor.path, descriptor.write), descriptor.write);
    return descriptor;
  }
  const mode = append ? "append" : "write";
  const effect = recordOpening("write", name, path, cause);
  if (isDevice(path)) {
    const content = computed("writing to a device");
    if (effect) frame.run.writes.push({ path: path.value, mode, content, writer: cause.by, span });
    return CALLER;
  }
  const write: OpenWrite = { path: effect?.path ?? path.value, mode, content: EMPTY, writer: undefined, span };
  // The file may be emptied before an earlier stage has read it: `cat f | tee f`.
  const raced = frame.pipelineReads?.has(path.key) === true;
  if (raced) write.content = computed("a pipeline that reads the file it writes");
  if (append && !raced && shell.files.kindOf(path) !== "absent") write.content = shell.files.read(path);
  else shell.files = shell.files.write(path, write.content, write, raced ? {} : { owner: write });
  if (!frame.remote) frame.run.writes.push(write);
  return { kind: "output", path, write, opened: now() };
}

const HEREDOC: InputSource = { kind: "heredoc" };

export function holding(text: Value, shell: Shell, frame: Frame, source = HEREDOC): Descriptor {
  const key = frame.run.newStream();
  shell.streams = shell.streams.set(key, text);
  return { kind: "pipe", key, source };
}

function openInput(name: Value, cause: Cause): Descriptor {
  const { shell, frame } = cause;
  const path = resolvePath(shell.cwd, name);
  recordOpening("read", name, path, cause);
  frame.pipelineReads?.add(path.key);
  const stream = streamNamed(shell, name, path);
  if (stream) return stream;
  if (isSystemPath(path.key)) return holding(readFile(shell, name), shell, frame, { kind: "file", path: path.value });
  return { kind: "input", path, key: frame.run.newPosition(), opened: now() };
}

/** What a redirect opens. Only with multios can that be several files: `>{a,b}`. */
function targetsOf(redirect: Redirect, expander: Expander, multios: Multios | undefined): readonly Value[] {
  if (redirect.operator.startsWith("<<")) return [EMPTY];
  const words = expandWords([redirect.target], expander);
  const isClear = words.length === 1 || (multios !== undefined && words.length > 1);
  return isClear ? words : [computed("an ambiguous redirect", ...words.slice(0, MOST_INPUTS))];
}

/** What follows `>&`: the `2` of `>&2`, of `>&2-`, which moves it, or the nothing of `>&-`. Otherwise it is a file. */
function duplication(text: string): { source: string; moved: boolean } | undefined {
  const moved = text.endsWith("-");
  const source = moved ? text.slice(0, -1) : text;
  return endOfDigits(source, 0) === source.length ? { source, moved } : undefined;
}

/** Applies one redirect, and gives the descriptor that it opened, if any. */
function apply(
  redirect: Redirect,
  target: Value,
  expander: Expander,
  multios: Multios | undefined,
): Descriptor | undefined {
  const { shell, frame } = expander;
  const { operator, descriptor: written } = redirect;
  let number = typeof written === "number" ? written : operator.startsWith("<") ? 0 : 1;
  const set = (descriptor: Descriptor, both = false): Descriptor => {
    const { others } = shell.descriptors;
    const added = typeof written === "string" || (number > 2 && !others?.has(number));
    if (added && others && others.size >= MOST_DESCRIPTORS) {
      frame.run.gap(
        "limit",
        `more than the limit of ${MOST_DESCRIPTORS} descriptors are open`,
        frame.code.locate(redirect),
        "",
      );
      return descriptor;
    }
    if (typeof written === "string") {
      // `{fd}>f` takes the first free descriptor from 10 up, which depends on what the caller left open.
      for (number = 10; others?.has(number);) number++;
      assignText(written, computed("a redirect that picks its descriptor"), expander, redirect);
    }
    const closes = operator.endsWith("&") && textOf(target) === "-";
    const direction = closes ? undefined : operator.startsWith("<") ? "in" : "out";
    for (const each of both && number !== 2 ? [number, 2] : [number])
      shell.descriptors = withDescriptor(
        shell.descriptors,
        each,
        multios?.add(each, descriptor, direction) ?? descriptor,
      );
    return descriptor;
  };
  if (redirect.heredoc) return set(holding(expandHeredoc(redirect.heredoc, expander), shell, frame));
  if (operator === "<<" || operator === "<<-") return set(holding(EMPTY, shell, frame));
  if (operator === "<<<") return set(holding(concat(expandText(redirect.target, expander), known("\n")), shell, frame));

  const cause: Cause = { shell, frame, by: undefined, span: frame.code.locate(redirect) };
  const output = (append: boolean): Descriptor => openOutput(target, append, cause);
  switch (operator) {
    case "<":
      return set(openInput(target, cause));
    case ">":
    case ">|":
    case ">>":
      return set(output(operator === ">>"));
    case "&>":
    case "&>>":
      return set(output(operator === "&>>"), true);
    case "<>": {
      // It writes over the start of the file and leaves the rest.
      recordOpening("read", target, resolvePath(shell.cwd, target), cause);
      const opened = output(true);
      send(shell, opened, computed("a file open for reading and writing"), { writer: undefined });
      set({ kind: "unsure", options: [opened] });
      return opened;
    }
    case "<&":
    case ">&": {
      if (multios && textOf(target) === "p") leaveGap("a redirect to a coprocess", cause.span, frame);
      const { source, moved } = (target.known && duplication(target.text)) || {};
      if (target.known && source === undefined) return operator === ">&" ? set(output(false), true) : undefined;
      if (source === "" && typeof written === "string") return undefined;
      if (source === undefined) set(anyOf([CALLER, ...tableOf(shell.descriptors).values()]));
      else set(source === "" ? DISCARDED : descriptorAt(shell.descriptors, Number(source)));
      if (source && moved && Number(source) !== number)
        shell.descriptors = withDescriptor(shell.descriptors, Number(source), DISCARDED);
      return undefined;
    }
  }
}

/** Applies the redirects to the shell's table, and gives the descriptors that they opened. */
export function applyRedirects(redirects: readonly Redirect[], expander: Expander): Descriptor[] {
  const opened: Descriptor[] = [];
  const { shell, frame } = expander;
  const multios = frame.process.dialect.own?.multios(redirects, shell, frame);
  for (const redirect of redirects) {
    for (const target of targetsOf(redirect, expander, multios)) {
      const descriptor = apply(redirect, target, expander, multios);
      if (descriptor) opened.push(descriptor);
    }
  }
  return opened;
}

/** Records what each written file holds when its descriptor closes, in any one of these states. */
export function closeFiles(opened: readonly Descriptor[], states: readonly (Shell | undefined)[]): void {
  for (const descriptor of opened) {
    if (descriptor.kind !== "output") continue;
    const contents = states.flatMap((state) => (state && !state.unlikely ? state.files.read(descriptor.path) : []));
    if (contents.length > 0) descriptor.write.content = contents.reduce(either);
  }
}

/** A redirect is opened before its command is listed. That of a group or a function belongs to no one invocation. */
function attribute(effect: { by: Effect["by"]; readonly span: Span }, command: Invocation | undefined): void {
  if (command && command.span.start <= effect.span.start && effect.span.end <= command.span.end) effect.by ??= command;
}

/** Runs `body` with the redirects in force, and undoes them on every path that leaves it. */
export function withRedirects(
  redirects: readonly Redirect[],
  shell: Shell,
  frame: Frame,
  body: (opened: readonly Descriptor[]) => Outcome,
): Outcome {
  return redirects.length === 0 ? body([]) : runRedirected(redirects, shell, frame, body);
}

function runRedirected(
  redirects: readonly Redirect[],
  shell: Shell,
  frame: Frame,
  body: (opened: readonly Descriptor[]) => Outcome,
): Outcome {
  const before = shell.descriptors;
  const { effects, invocations } = frame.run;
  const listed = effects.length;
  const opened = applyRedirects(redirects, new Expander(shell, frame));
  const ownEffects = effects.slice(listed);
  const command = invocations.length;
  const during = shell.descriptors;
  const restored = (descriptors: Descriptors): Descriptors => {
    if (descriptors === during && redirects.every(({ descriptor }) => typeof descriptor !== "string")) return before;
    // `exec` inside keeps its own changes, but not those to a descriptor that is redirected here.
    const table = tableOf(descriptors);
    for (const [number, descriptor] of tableOf(during)) {
      const named = redirects.some((redirect) => redirect.descriptor === number);
      if (named || (number < 10 && descriptor !== descriptorAt(before, number)))
        table.set(number, descriptorAt(before, number));
    }
    return fromTable(table);
  };
  const undo = (state: Shell): void => void (state.descriptors = restored(state.descriptors));

  const exits = frame.process.exits.length;
  const returns = frame.returns?.length ?? 0;
  const lists: Shell[][] = [];
  for (let loop = frame.loop; loop; loop = loop.outer) lists.push(loop.breaks, loop.continues);
  const lengths = lists.map((list) => list.length);
  const outcome = eachState(body(opened), undo);
  for (const effect of ownEffects) attribute(effect, invocations[command]);
  const returned = frame.returns?.slice(returns) ?? [];
  const jumped = frame.loop ? lists.flatMap((list, index) => list.slice(lengths[index])) : [];
  for (const left of returned) eachState(left, undo);
  jumped.forEach(undo);
  if (!opened.some(({ kind }) => kind === "output")) return outcome;

  const ends = [outcome, ...returned, ...frame.process.exits.slice(exits)];
  closeFiles(opened, [...ends.flatMap(({ ok, fail }) => [ok, fail]), ...jumped]);
  return outcome;
}
