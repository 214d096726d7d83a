// Whether the settings and variables that a command gives git can make it run a program, or write somewhere else.
import type { Value } from "../../types.js";
import { dropPrefix, knownPrefix, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { variableSet } from "../environment.js";

/** Sections in which no key names a program or a file to write. */
const PLAIN_SECTION =
  /^(?:advice|alias|author|branch|checkout|color|column|commit|committer|fetch|grep|i18n|log|pack|pull|push|rerere|safe|status|tag|user)\./i;
/** Such keys in the other sections. */
const PLAIN_KEY =
  /\.(?:abbrev|algorithm|autocrlf|conflictstyle|context|defaultbranch|eol|excludesfile|extraheader|lowspeed\w+|postbuffer|proxy|quotepath|renamelimit|safecrlf|version|whitespace)$|^protocol\.file\.allow$/i;
/** A switch, or a program that touches nothing: `commit.gpgsign=false`, `core.pager=cat`, `GIT_EDITOR=:`. */
const IDLE = /^(?:|[012:]|(?:\/usr)?(?:\/bin\/)?(?:cat|true|false|echo|less|more)|no|off|never|\/dev\/null)$/;
/** `ssh -i key -o BatchMode=yes`. */
const PLAIN_SSH = /^ssh(?: -[46qTv]+| -[ip] ?[\w./~-]+| -o ?(?:BatchMode|ConnectTimeout|IdentitiesOnly)=\w+)*$/;

const VARIABLES = [
  "GIT_PAGER",
  "PAGER",
  "GIT_EDITOR",
  "GIT_SEQUENCE_EDITOR",
  "EDITOR",
  "VISUAL",
  "GIT_EXTERNAL_DIFF",
  "GIT_SSH",
  "GIT_SSH_COMMAND",
  "GIT_ASKPASS",
  "SSH_ASKPASS",
  "GIT_PROXY_COMMAND",
  "GIT_EXEC_PATH",
  "GIT_TEMPLATE_DIR",
  "GIT_CONFIG",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_SYSTEM",
  "GIT_CONFIG_PARAMETERS",
  "GIT_CONFIG_KEY_0",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_TRACE",
  "GIT_TRACE2",
  "GIT_TRACE2_EVENT",
  "GIT_TRACE2_PERF",
  "GIT_TRACE_CURL",
  "GIT_TRACE_PACKET",
  "GIT_TRACE_PERFORMANCE",
  "GIT_TRACE_SETUP",
];

export function isIdle(program: Value): boolean {
  return program.known && (IDLE.test(program.text) || PLAIN_SSH.test(program.text));
}

function hasPlainKey(setting: Value): boolean {
  const [key = ""] = knownPrefix(setting).split("=", 1);
  return PLAIN_SECTION.test(key) || PLAIN_KEY.test(key);
}

/** `key=value`, or a key alone, which sets it to true. */
export function isHarmless(setting: Value): boolean {
  if (hasPlainKey(setting)) return true;
  const equals = knownPrefix(setting).indexOf("=");
  return equals < 0 ? setting.known : isIdle(dropPrefix(setting, equals + 1));
}

export function setsProgram(call: CommandLine["call"], variables = VARIABLES): boolean {
  return variables.some((name) => {
    const value = variableSet(call, name);
    return value !== undefined && !isIdle(value);
  });
}

export function namesProgram({ options, call }: CommandLine): boolean {
  if (!options.all("-c").every(isHarmless) || !options.all("--config-env").every(hasPlainKey)) return true;
  const execPath = options.last("--exec-path");
  return (execPath !== undefined && textOf(execPath) !== "") || setsProgram(call);
}
