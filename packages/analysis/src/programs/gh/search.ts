import type { Program } from "../description.js";
import { FORMAT, group, online, WEB } from "./command.js";

const STATES = "--archived, --locked, --no-assignee, --no-label, --no-milestone, --no-project";
const THREADS = `--app, --assignee, --author, --closed, --commenter, --comments, --created, --interactions, --involves
  --label, --language, --match, --mentions, --milestone, --project, --reactions, --state, --team-mentions, --updated`;
const ORDER = "--order, --sort, --visibility";

export function search(): Program {
  return group(
    {
      code: () => online({ values: "--extension, --filename, --language, --match, --size" }),
      commits: () =>
        online({
          flags: "--merge",
          values: `${ORDER}, --author, --author-date, --author-email, --author-name, --committer, --committer-date
            --committer-email, --committer-name, --hash, --parent, --tree`,
        }),
      issues: () => online({ flags: `${STATES}, --include-prs`, values: `${ORDER}, ${THREADS}, --search-type` }),
      prs: () =>
        online({
          flags: `${STATES}, --draft, --merged`,
          values: `${ORDER}, ${THREADS}, -B --base, --checks, -H --head, --merged-at, --review, --review-requested
            --reviewed-by`,
        }),
      repos: () =>
        online({
          flags: "--archived",
          values: `${ORDER}, --created, --followers, --forks, --good-first-issues, --help-wanted-issues, --include-forks
            --language, --license, --match, --number-topics, --size, --stars, --topic, --updated`,
        }),
    },
    { flags: WEB, values: `${FORMAT}, -L --limit, --owner` },
  );
}
