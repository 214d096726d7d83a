// What gh and git print about a merge.

/** gh announces a merge only to a terminal. It deletes the branch after merging, and fails if it cannot. */
const MERGED = [
  /(?:Merged|and merged) pull request/,
  /"merged": ?true/,
  /failed to delete (?:local|remote) branch/,
  /is already (?:used by worktree|checked out) at/,
];
/** gh succeeds with these, and has merged nothing. */
const LEFT_AS_IT_IS = [
  /was already merged/,
  /to the merge queue/,
  /is set by the merge queue/,
  /is already queued to merge/,
  /will be automatically merged/,
];
const NOT_MERGED = [
  ...LEFT_AS_IT_IS,
  /is not mergeable/,
  /is still a draft/,
  /can't be merged/,
  /no (?:open )?pull requests? found/,
  /^GraphQL: /m,
  /\bHTTP [45]\d\d\b/,
  /^unknown (?:shorthand )?flag/m,
  /required when not running interactively/,
  /gh auth login/,
  /error connecting to/,
  /gh: (?:command )?not found/,
  /command not found: gh/,
];
/** "pull request acme/app#12" */
const NAMED_PULL_REQUEST = /request [\w./-]{0,200}#(\d+)/;
/** A line of `git branch -r` or `-a`: "origin/main", "remotes/origin/HEAD -> origin/main". */
const REMOTE_BRANCH = /^(?:remotes\/)?[\w.-]+\/(\S+)( -> \S+)?$/;

export interface Said {
  readonly merged: boolean;
  readonly leftAsItIs: boolean;
  readonly notMerged: boolean;
}

/** What the output says of a pull request, leaving out the lines that name another. */
export function saidOf(number: string | undefined, output: string): Said {
  const isOurs = (line: string): boolean => {
    const named = NAMED_PULL_REQUEST.exec(line)?.[1];
    return number === undefined || named === undefined || named === number;
  };
  const ours = output.split("\n").filter(isOurs).join("\n");
  const says = (phrases: readonly RegExp[]): boolean => phrases.some((phrase) => phrase.test(ours));
  return { merged: says(MERGED), leftAsItIs: says(LEFT_AS_IT_IS), notMerged: says(NOT_MERGED) };
}

/** The remote branch on a line of `git branch`, without its remote's name. */
export function remoteBranchIn(line: string): { readonly name: string; readonly isPointer: boolean } | undefined {
  const [, name, target] = REMOTE_BRANCH.exec(line.trim()) ?? [];
  return name === undefined ? undefined : { name, isPointer: target !== undefined };
}
