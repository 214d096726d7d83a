// The caller's ports for the length of one check: each question put once, and all of them under one deadline.
import type { ContextPorts, PathLocation, Ports, Query, QueryResult } from "../types.js";

const DEADLINE_SECONDS = 5;

export class MissingPort extends Error {
  constructor(readonly port: keyof Ports) {
    super(`no ${port} port was supplied`);
  }
}

export class OpenPorts implements ContextPorts {
  private answers: Map<string, Promise<unknown>> | undefined;
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private expired = false;
  private readonly waiting = new Set<() => void>();

  constructor(private readonly ports: Ports = {}) {}

  readonly readFile = (path: string): Promise<string | undefined> => {
    const port = this.ports.readFile?.bind(this.ports);
    if (!port) return Promise.reject(new MissingPort("readFile"));
    return this.ask(`file ${path}`, `reading ${path}`, (signal) => port(path, signal));
  };

  readonly locatePath = (path: string): Promise<PathLocation> => {
    const port = this.ports.locatePath?.bind(this.ports);
    if (!port) return Promise.reject(new MissingPort("locatePath"));
    return this.ask(`path ${path}`, `finding ${path}`, (signal) => port(path, signal));
  };

  readonly query = (query: Query): Promise<QueryResult> => {
    const port = this.ports.query?.bind(this.ports);
    if (!port) return Promise.reject(new MissingPort("query"));
    return this.ask(`query ${JSON.stringify(query)}`, `\`${query.argv.join(" ")}\``, (signal) => port(query, signal));
  };

  get listFolder(): ContextPorts["listFolder"] {
    const port = this.ports.listFolder?.bind(this.ports);
    return port && ((path) => this.ask(`folder ${path}`, `listing ${path}`, (signal) => port(path, signal)));
  }

  get findProgram(): ContextPorts["findProgram"] {
    const port = this.ports.findProgram?.bind(this.ports);
    if (!port) return undefined;
    return (search) =>
      this.ask(`program ${JSON.stringify(search)}`, `finding ${search.name}`, (signal) => port(search, signal));
  }

  /** Ends whatever is still under way. */
  close(): void {
    if (this.deadline !== undefined) clearTimeout(this.deadline);
    this.expired = true;
    for (const giveUp of this.waiting) giveUp();
  }

  private ask<Answer>(
    key: string,
    name: string,
    put: (signal: AbortSignal) => Answer | Promise<Answer>,
  ): Promise<Answer> {
    this.answers ??= new Map();
    const earlier = this.answers.get(key);
    if (earlier) return earlier as Promise<Answer>;
    const answer = new Promise<Answer>((resolve, reject) => {
      const controller = new AbortController();
      const giveUp = (): void => {
        const error = new Error(`${name} timed out: the lookups of a call have ${DEADLINE_SECONDS} seconds in all`);
        reject(error);
        controller.abort(error);
      };
      if (this.expired) return giveUp();
      this.deadline ??= setTimeout(() => this.close(), DEADLINE_SECONDS * 1000);
      this.waiting.add(giveUp);
      new Promise<Answer>((settle) => settle(put(controller.signal)))
        .finally(() => this.waiting.delete(giveUp))
        .then(resolve, reject);
    });
    this.answers.set(key, answer);
    return answer;
  }
}
