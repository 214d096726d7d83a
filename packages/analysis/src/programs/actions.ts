// What a description can say that a program does. Relative paths start in the invocation's directory.
import type { Extent } from "../values/notes.js";
import type { Value } from "../types.js";
import { concat, known, unknown } from "../values/value.js";

export interface Reach {
  /** Some things inside this folder, at any depth. */
  readonly inside?: boolean;
  /** The path and everything below it. */
  readonly recursive?: boolean;
  /** The path starts at the top of the checkout that the directory is in, wherever that is. */
  readonly fromCheckout?: boolean;
  /** The program's own records, such as `.git` or a cache. They are never a file that the command wrote. */
  readonly internal?: boolean;
  /** Deleting is its purpose, and it does not pick what it takes: `rm`, but not `mv`, `rmdir` or `git clean`. */
  readonly deletes?: Extent;
}

/** The program may do this to the path. To `read`, "-" is its input. */
export interface Touch extends Reach {
  readonly do: "read" | "write" | "remove" | "attributes";
  readonly path: Value;
  /** Once the program has succeeded, what it removes is gone: `rm`, but not `rm -i`. */
  readonly surely?: boolean;
}

export interface Copy {
  readonly do: "copy";
  readonly sources: readonly Value[];
  readonly destination: Value;
  /** The destination is a folder to put them in (`-t`), or is not (`-T`). Undefined when the disk decides. */
  readonly into?: boolean;
  readonly recursive?: boolean;
  readonly moves?: boolean;
  /** It may leave a file as it is (`-n`, `-i`, `-u`), or change the text on the way. */
  readonly inexact?: boolean;
}

/** A command that the program starts. */
export interface Launch {
  /** A command's words, or one string for a shell to run. */
  readonly command: readonly Value[] | Value;
  readonly environment?: "empty" | "unknown";
  readonly unset?: readonly Value[];
  /** Words of the form NAME=value. */
  readonly assignments?: readonly Value[];
  readonly directory?: Value;
  /** It runs on another machine or in a container. */
  readonly remote?: boolean;
  /** The command does not get the launcher's input. */
  readonly noInput?: boolean;
  /** It runs any number of times. */
  readonly repeats?: boolean;
  /** The launcher succeeds even if the command fails: `find -exec … \;`. */
  readonly ignoresFailure?: boolean;
  /** The launcher does not wait for it. */
  readonly detached?: boolean;
  /** The launcher becomes the command, and leaves no process of its own: `env`, `nice`. */
  readonly replaces?: boolean;
  /** Its name may be one that the project gave to a script, and so tell its kind of step: `pdm run lint`. */
  readonly ofProject?: boolean;
  /** The launcher prints something itself, or changes what the command prints. */
  readonly prints?: boolean;
}

export type Dialect = "bash" | "zsh" | "sh";

export type Action =
  | Touch
  | Copy
  | { readonly do: "network" }
  /** With `assumedHarmless` the effect is listed, but what is known of the files is kept. */
  | { readonly do: "unknown"; readonly assumedHarmless?: boolean }
  /** The paths of later actions start in this folder: `git -C`, `tar -C`. */
  | { readonly do: "enter"; readonly path: Value }
  /** Makes a folder or an empty file if nothing is there, and changes no text. */
  | { readonly do: "make"; readonly path: Value; readonly kind: "file" | "directory" }
  /** Makes the path another name for some file. */
  | { readonly do: "link"; readonly path: Value; readonly inside?: boolean }
  /** Makes a path unlike any other, and prints it. */
  | { readonly do: "temporary"; readonly kind: "file" | "directory" | "absent" }
  /** This is all that it prints. */
  | { readonly do: "print"; readonly text: Value }
  /** Prints these files as they are. */
  | { readonly do: "concatenate"; readonly files: readonly Value[] }
  /** Prints its input, and writes it to these files. */
  | { readonly do: "tee"; readonly files: readonly Value[]; readonly append: boolean }
  /** Reads its input to the end, before it starts anything. */
  | { readonly do: "drain" }
  | ({ readonly do: "start" } & Launch)
  /** It runs commands, and which they are could not be worked out. `cause` completes "it runs …". */
  | { readonly do: "gap"; readonly cause: string }
  /** It is a shell, whose words the interpreter reads. */
  | { readonly do: "interpret"; readonly dialect: Dialect };

export const NETWORK: Action = { do: "network" };
export const UNKNOWN: Action = { do: "unknown" };

type Sureness = Pick<Touch, "surely">;

/** Every field is written out: objects of one layout are read faster, and made faster than by a spread. */
export function touching(operation: Touch["do"], path: Value, reach: Reach & Sureness = {}): Touch {
  const { inside, recursive, fromCheckout, internal, deletes, surely } = reach;
  return { do: operation, path, inside, recursive, fromCheckout, internal, deletes, surely };
}

export function read(path: Value, reach?: Reach): Action {
  return touching("read", path, reach);
}

export function write(path: Value, reach?: Reach): Action {
  return touching("write", path, reach);
}

export function remove(path: Value, reach?: Reach & Sureness): Action {
  return touching("remove", path, reach);
}

export function attributes(path: Value, reach?: Reach): Action {
  return touching("attributes", path, reach);
}

/** No action if there is no command. */
export function start(launch: Launch): Action[] {
  const { command } = launch;
  return "known" in command || command.length > 0 ? [{ do: "start", ...launch }] : [];
}

/** For `does`, of a program whose operands are all files that it reads. */
export function readsOperands({ operands }: { readonly operands: readonly Value[] }): Action[] {
  return operands.map((path) => read(path));
}

/** A path at any depth below a folder, whose last name matches the pattern. Without one, it may be the folder too. */
export function below(folder: Value, name?: string): Value {
  const pattern = name === undefined ? "**" : `**/${name}`;
  return concat(concat(folder, known("/")), unknown({ kind: "glob", pattern, dotFiles: true }));
}

/** A word that will be one of these, such as the `{}` of `find -exec`. */
export function oneOf(options: readonly Value[]): Value {
  return unknown({ kind: "branches", options });
}
