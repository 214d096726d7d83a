// The fields of `--json`, as gh 2.102 has them. Releases add fields, so a name that is missing here may be right.

/** What to ask for in place of a field that gh lacks: another field, or another command. */
export type Instead = { readonly field: string } | { readonly command: string };

export interface JsonFields {
  readonly names: readonly string[];
  /** Names from GitHub's APIs, or from another command of gh, that are often tried here. */
  readonly confusions: ReadonlyMap<string, Instead>;
}

type Confusions = Readonly<Record<string, string | Instead>>;

const PULL_REQUEST = `additions, assignees, author, autoMergeRequest, baseRefName, baseRefOid, body, changedFiles,
  closed, closedAt, closingIssuesReferences, comments, commits, createdAt, deletions, files, fullDatabaseId,
  headRefName, headRefOid, headRepository, headRepositoryOwner, id, isCrossRepository, isDraft, labels, latestReviews,
  maintainerCanModify, mergeCommit, mergeStateStatus, mergeable, mergedAt, mergedBy, milestone, number,
  potentialMergeCommit, projectCards, projectItems, reactionGroups, reviewDecision, reviewRequests, reviews, state,
  statusCheckRollup, title, updatedAt, url`;
const ISSUE = `assignees, author, blockedBy, blocking, body, closed, closedAt, closedByPullRequestsReferences,
  comments, createdAt, id, isPinned, issueType, labels, milestone, number, parent, projectCards, projectItems,
  reactionGroups, state, stateReason, subIssues, subIssuesSummary, title, updatedAt, url`;
const CHECK = `bucket, completedAt, description, event, link, name, startedAt, state, workflow`;
const RUN = `attempt, conclusion, createdAt, databaseId, displayTitle, event, headBranch, headSha, name, number,
  startedAt, status, updatedAt, url, workflowDatabaseId, workflowName`;
const REPOSITORY = `archivedAt, assignableUsers, codeOfConduct, contactLinks, createdAt, defaultBranchRef,
  deleteBranchOnMerge, description, diskUsage, forkCount, fundingLinks, hasDiscussionsEnabled, hasIssuesEnabled,
  hasProjectsEnabled, hasWikiEnabled, homepageUrl, id, isArchived, isBlankIssuesEnabled, isEmpty, isFork,
  isInOrganization, isMirror, isPrivate, isSecurityPolicyEnabled, isTemplate, isUserConfigurationRepository,
  issueTemplates, issues, labels, languages, latestRelease, licenseInfo, mentionableUsers, mergeCommitAllowed,
  milestones, mirrorUrl, name, nameWithOwner, openGraphImageUrl, owner, parent, primaryLanguage, projects, projectsV2,
  pullRequestTemplates, pullRequests, pushedAt, rebaseMergeAllowed, repositoryTopics, securityPolicyUrl,
  squashMergeAllowed, sshUrl, stargazerCount, templateRepository, updatedAt, url, usesCustomOpenGraphImage,
  viewerCanAdminister, viewerDefaultCommitEmail, viewerDefaultMergeMethod, viewerHasStarred, viewerPermission,
  viewerPossibleCommitEmails, viewerSubscription, visibility, watchers`;
const RELEASE = `apiUrl, assets, author, body, createdAt, databaseId, id, isDraft, isImmutable, isPrerelease, name,
  publishedAt, tagName, tarballUrl, targetCommitish, uploadUrl, url, zipballUrl`;
const LISTED_RELEASE = `createdAt, isDraft, isImmutable, isLatest, isPrerelease, name, publishedAt, tagName`;
const FOUND_ISSUE = `assignees, author, authorAssociation, body, closedAt, commentsCount, createdAt, id, isLocked,
  isPullRequest, labels, number, repository, state, title, updatedAt, url`;
const FOUND_REPOSITORY = `createdAt, defaultBranch, description, forksCount, fullName, hasDownloads, hasIssues,
  hasPages, hasProjects, hasWiki, homepage, id, isArchived, isDisabled, isFork, isPrivate, language, license, name,
  openIssuesCount, owner, pushedAt, size, stargazersCount, updatedAt, url, visibility, watchersCount`;

const OF_THREADS: Confusions = { user: "author", description: "body", html_url: "url" };
const OF_PULL_REQUESTS: Confusions = {
  ...OF_THREADS,
  merged: "mergedAt",
  isMerged: "mergedAt",
  draft: "isDraft",
  checks: "statusCheckRollup",
  statusChecks: "statusCheckRollup",
  reviewers: "reviewRequests",
  requestedReviewers: "reviewRequests",
  base: "baseRefName",
  baseRef: "baseRefName",
  baseBranch: "baseRefName",
  head: "headRefName",
  headRef: "headRefName",
  headBranch: "headRefName",
  branch: "headRefName",
  headSha: "headRefOid",
  mergeableState: "mergeStateStatus",
  reviewThreads: { command: "gh api graphql" },
  reviewComments: { command: "gh api --paginate 'repos/{owner}/{repo}/pulls/NUMBER/comments'" },
};
const OF_CHECKS: Confusions = { status: "state", conclusion: "state", url: "link", detailsUrl: "link" };
const OF_RUNS: Confusions = {
  id: "databaseId",
  title: "displayTitle",
  branch: "headBranch",
  headRefName: "headBranch",
  sha: "headSha",
  workflow: "workflowName",
  actor: { command: "gh api 'repos/{owner}/{repo}/actions/runs/ID'" },
  triggeringActor: { command: "gh api 'repos/{owner}/{repo}/actions/runs/ID'" },
};
const OF_REPOSITORIES: Confusions = {
  defaultBranch: "defaultBranchRef",
  fullName: "nameWithOwner",
  private: "isPrivate",
  stars: "stargazerCount",
  topics: "repositoryTopics",
  language: "primaryLanguage",
  license: "licenseInfo",
};
const OF_RELEASES: Confusions = { tag: "tagName", draft: "isDraft", prerelease: "isPrerelease" };
const OF_FOUND_THREADS: Confusions = { ...OF_THREADS, comments: "commentsCount" };

function fields(names: string, confusions: Confusions): JsonFields {
  const pairs = Object.entries(confusions).map(([name, instead]): [string, Instead] => [
    name,
    typeof instead === "string" ? { field: instead } : instead,
  ]);
  return { names: names.split(/,\s*/), confusions: new Map(pairs) };
}

export function jsonFieldsOf(command: string): JsonFields | undefined {
  switch (command) {
    case "pr view":
    case "pr list":
    case "pr status":
      return fields(PULL_REQUEST, OF_PULL_REQUESTS);
    case "pr checks":
      return fields(CHECK, OF_CHECKS);
    case "issue view":
    case "issue list":
    case "issue status":
      return fields(ISSUE, OF_THREADS);
    case "run view":
      return fields(`${RUN}, jobs`, OF_RUNS);
    case "run list":
      return fields(RUN, { ...OF_RUNS, jobs: { command: "gh run view ID --json jobs" } });
    case "repo view":
    case "repo list":
      return fields(REPOSITORY, OF_REPOSITORIES);
    case "release view":
      return fields(RELEASE, OF_RELEASES);
    case "release list":
      return fields(LISTED_RELEASE, OF_RELEASES);
    case "search issues":
      return fields(FOUND_ISSUE, OF_FOUND_THREADS);
    case "search prs":
      return fields(`${FOUND_ISSUE}, isDraft`, { ...OF_FOUND_THREADS, mergedAt: "closedAt" });
    case "search repos":
      return fields(FOUND_REPOSITORY, { nameWithOwner: "fullName", stars: "stargazersCount" });
    default:
      return undefined;
  }
}
