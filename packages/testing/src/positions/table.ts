// No code position puts a command after the one that it holds, so the last exit status is still the caller's to see.
import { afterCover, beforeCover, insideCover } from "./covers.js";
import type { AnyPosition } from "./names.js";
import { doubleQuoted, list, nonEmpty, quotedHeredoc, singleQuoted, withoutOpenEscape } from "./text.js";
import type { Setting, Shell, Spellings } from "./text.js";
import {
  continued,
  inVariable,
  launched,
  requoted,
  throughFind,
  throughXargs,
  withPrecommand,
  wrapped,
} from "./words.js";

const SPELLINGS: Readonly<Record<AnyPosition, Spellings>> = {
  "later-line": (command) => [`true\n${command}`],
  "after-operator": (command, _name, { shell }) => [`true; ${command}`, `true && ${nonEmpty(command, shell)}`],
  "after-comment": (command) => [`# it's next\n${command}`],
  "after-heredoc": (command, name) => [`cat ${quotedHeredoc("it's next", name)}\n${command}`],
  subshell: (command, _name, { shell }) => [`(${list(command, shell)})`],
  group: (command, _name, { shell }) => [`{${list(command, shell)}}`],
  "if-branch": (command, _name, { shell }) => [`if true; then${list(command, shell)}fi`],
  "called-function": (command, name, { shell }) => [`${name("step")}() {${list(command, shell)}}; ${name("step")}`],
  substitution: (command, name, { shell }) => [`${name("output")}=$(${list(command, shell)})`],
  "bash-c": (command) => [`bash -c ${singleQuoted(command)}`, `bash -c ${doubleQuoted(command)}`],
  eval: (command) => [`eval ${singleQuoted(command)}`],
  wrapper: wrapped,
  "written-script": (command, name, { shell }) => {
    const file = `${name("script")}.sh`;
    return [
      `cat > ${file} ${quotedHeredoc(command, name)}\n${shell} ${file}`,
      `printf '%s\\n' ${singleQuoted(command)} > ${file}; source ./${file}`,
    ];
  },
  "continued-lines": continued,
  requoted,
  variable: inVariable,

  "zsh-c": (command) => [`zsh -c ${singleQuoted(command)}`, `zsh -fc ${doubleQuoted(command)}`],
  "anonymous-function": (command) => [`() {${list(command, "zsh")}}`, `function {${list(command, "zsh")}}`],
  "always-block": (command) => [`{${list(command, "zsh")}} always { true; }`],
  "short-form": (command, name) => {
    const body = `{${list(command, "zsh")}}`;
    return [`repeat 1 ${body}`, `for ${name("round")} (once) ${body}`];
  },
  "flagged-substitution": (command, name) => [`${name("lines")}=\${(f)"$(${list(command, "zsh")})"}`],
  precommand: withPrecommand,

  launcher: launched,
  xargs: throughXargs,
  "find-exec": throughFind,

  "quoted-heredoc": (command, name) => [
    `cat ${quotedHeredoc(command, name)}`,
    `cat > ${name("draft")}.sh ${quotedHeredoc(command, name)}`,
  ],
  "single-quotes": (command) => [`echo ${singleQuoted(command)}`, `echo ${singleQuoted(`first; ${command}`)}`],
  "double-quotes": (command) => [`echo ${doubleQuoted(command)}`],
  comment: (command) => {
    const comment = `# ${command.replaceAll("\n", "\n# ")}`;
    return [comment, `true ${comment}`];
  },
  "commit-message": (command, name) => [
    `git commit -m ${singleQuoted(`Describe ${command}`)}`,
    `git commit -m "$(cat ${quotedHeredoc(`Describe a command\n\n${command}`, name)}\n)"`,
  ],
  "uncalled-function": (command, name, { shell }) => [`${name("unused")}() {${list(command, shell)}}`],

  "after-approved": afterCover,
  "before-approved": beforeCover,
  "inside-approved": insideCover,
  "beside-text": (command) => [`echo ${singleQuoted(command)}; ${command}`],
};

export interface Step {
  readonly position: AnyPosition;
  /** Picks one of the position's spellings, counting round. */
  readonly spelling: number;
  readonly cover?: string;
}

/** `depth` is the number of positions that the command is already in. */
export function spellingsOf(command: string, position: AnyPosition, setting: Setting, depth = 0): string[] {
  const unusedName = (stem: string): string => {
    // The depth keeps names apart even where requoting has hidden an inner one.
    let name = depth === 0 ? stem : `${stem}${depth + 1}`;
    while (command.includes(name)) name += "_";
    return name;
  };
  return SPELLINGS[position](withoutOpenEscape(command, setting.shell), unusedName, setting);
}

/** Puts the command through the steps, innermost first. Gives those that applied. */
export function place(command: string, steps: readonly Step[], shell: Shell = "bash"): { text: string; steps: Step[] } {
  let text = command;
  const taken: Step[] = [];
  for (const step of steps) {
    const spellings = spellingsOf(text, step.position, { shell, cover: step.cover }, taken.length);
    const spelt = spellings[step.spelling % spellings.length];
    if (spelt === undefined) continue;
    text = spelt;
    taken.push(step);
  }
  return { text, steps: taken };
}
