// A pull request's description as it stands on GitHub.
import { perCheck } from "../../engine/state.js";
import type { Context, ContextPorts, Query } from "../../types.js";
import { excerpt } from "../../shared/wording.js";
import type { Target } from "./target.js";

export type LiveBody = { readonly text: string } | { readonly text?: undefined; readonly failure: string };

const NO_SUCH_PULL_REQUEST = /HTTP 404|Could not resolve to a PullRequest/;

const lookups = perCheck(() => new Map<string, Promise<LiveBody>>());

/** The field `body` of a JSON object. The REST API has null for an empty description. */
export function bodyField(json: string): { readonly body: string | undefined } | undefined {
  try {
    const parsed: unknown = JSON.parse(json);
    if (typeof parsed !== "object" || parsed === null) return undefined;
    return { body: "body" in parsed ? String(parsed.body ?? "") : undefined };
  } catch {
    return undefined;
  }
}

async function fetchBody(query: Query, ports: ContextPorts): Promise<LiveBody> {
  const { status, stdout, stderr } = await ports.query(query);
  if (status !== 0) return { failure: excerpt(stderr.trim()) || `gh exited with status ${status}` };
  const text = bodyField(stdout)?.body;
  return text === undefined ? { failure: "gh's answer holds no description" } : { text };
}

/** Looked up once in a check, however the pull request is named. */
export function liveBody({ key, query }: Target & { query: Query }, context: Context<unknown>): Promise<LiveBody> {
  const lookup = lookups(context).get(key) ?? fetchBody(query, context.ports);
  lookups(context).set(key, lookup);
  return lookup;
}

/** GitHub answers 404 for `pulls/N` when N is a plain issue. */
export function isPlainIssue(target: Target, failure: string): boolean {
  return target.mayBeIssue === true && NO_SUCH_PULL_REQUEST.test(failure);
}
