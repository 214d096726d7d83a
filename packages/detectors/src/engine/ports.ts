// The caller's ports for the length of one check: each question put once, and all of them under one deadline.
import type { ContextPorts, PathLocation, Ports, Query, QueryResult } from "../types.js";

const DEADLINE_SECONDS = 5;

export class MissingPort extends Error {
  constructor(readonly port: keyof Ports) {
    super(`no ${port} port was supplied`);
  }
}

/** One error for each port, since taking a stack trace costs more than most checks do. */
const missingPorts: Partial<Record<keyof Ports, MissingPort>> = {};

function missing(port: keyof Ports): Promise<never> {
  return Promise.reject((missingPorts[port] ??= new MissingPort(port)));
}

function isPromised<Answer>(answer: Answer | Promise<Answer>): answer is Promise<Answer> {
  return typeof (answer as Partial<Promise<Answer>> | undefined)?.then === "function";
}

function timedOut(name: string): Error {
  return new Error(`${name} timed out: the lookups of a call have ${DEADLINE_SECONDS} seconds in all`);
}

type Put<Answer> = (signal: AbortSignal) => Answer | Promise<Answer>;

export class OpenPorts implements ContextPorts {
  private answers: Map<string, Promise<unknown>> | undefined;
  /** When the first question was put. */
  private started: number | undefined;
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private expired = false;
  private waiting: Set<() => void> | undefined;
  /** A port that has answered at once has no more use for its signal, so the next question gets it. */
  private spare: AbortController | undefined;

  constructor(private readonly ports: Ports = {}) {}

  readonly readFile = (path: string): Promise<string | undefined> => {
    const port = this.ports.readFile?.bind(this.ports);
    return port ? this.ask(`file ${path}`, `reading ${path}`, (signal) => port(path, signal)) : missing("readFile");
  };

  readonly locatePath = (path: string): Promise<PathLocation> => {
    const port = this.ports.locatePath?.bind(this.ports);
    return port ? this.ask(`path ${path}`, `finding ${path}`, (signal) => port(path, signal)) : missing("locatePath");
  };

  readonly query = (query: Query): Promise<QueryResult> => {
    const port = this.ports.query?.bind(this.ports);
    if (!port) return missing("query");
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
    if (this.waiting) for (const giveUp of this.waiting) giveUp();
  }

  private ask<Answer>(key: string, name: string, put: Put<Answer>): Promise<Answer> {
    let answer = (this.answers ??= new Map()).get(key);
    if (!answer) this.answers.set(key, (answer = this.putOnce(name, put)));
    return answer as Promise<Answer>;
  }

  private async putOnce<Answer>(name: string, put: Put<Answer>): Promise<Answer> {
    if (this.expired) throw timedOut(name);
    const started = (this.started ??= Date.now());
    const controller = (this.spare ??= new AbortController());
    const answer = put(controller.signal);
    if (!isPromised(answer)) return answer;
    this.spare = undefined;
    // The system's clock may be set back meanwhile.
    const used = Math.max(0, Date.now() - started);
    this.deadline ??= setTimeout(() => this.close(), Math.max(0, DEADLINE_SECONDS * 1000 - used));
    return this.awaited(answer, name, controller);
  }

  private awaited<Answer>(answer: Promise<Answer>, name: string, controller: AbortController): Promise<Answer> {
    const waiting = (this.waiting ??= new Set());
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        const error = timedOut(name);
        reject(error);
        controller.abort(error);
      };
      waiting.add(giveUp);
      Promise.resolve(answer)
        .finally(() => waiting.delete(giveUp))
        .then(resolve, reject);
    });
  }
}
