// The caller's ports for the length of one check: each question put once, and all of them under one deadline.
import type { ContextPorts, PathLocation, Ports, Query, QueryResult } from "../types.js";

const DEADLINE_SECONDS = 5;

export class MissingPort extends Error {
  constructor(readonly port: keyof Ports) {
    super(`no ${port} port was supplied`);
  }
}

function isPromised<Answer>(answer: Answer | Promise<Answer>): answer is Promise<Answer> {
  return typeof (answer as Partial<Promise<Answer>> | undefined)?.then === "function";
}

function timedOut(name: string): Error {
  return new Error(`${name} timed out: the lookups of a call have ${DEADLINE_SECONDS} seconds in all`);
}

type Port<Question, Answer> = (question: Question, signal: AbortSignal) => Answer | Promise<Answer>;

export class OpenPorts implements ContextPorts {
  private answers: Map<string, Promise<unknown>> | undefined;
  /** When the first question was put. */
  private started: number | undefined;
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private expired = false;
  private waiting: Set<() => void> | undefined;
  /** Making a signal costs more than most lookups do, so ports that take none share one while they answer at once. */
  private shared: AbortController | undefined;
  /** One error for each port, since taking a stack trace is slow. */
  private missingPorts: Partial<Record<keyof Ports, MissingPort>> | undefined;

  constructor(private readonly ports: Ports = {}) {}

  readonly readFile = (path: string): Promise<string | undefined> => {
    const port = this.ports.readFile?.bind(this.ports);
    return port ? this.ask(`file ${path}`, `reading ${path}`, port, path) : this.missing("readFile");
  };

  readonly locatePath = (path: string): Promise<PathLocation> => {
    const port = this.ports.locatePath?.bind(this.ports);
    return port ? this.ask(`path ${path}`, `finding ${path}`, port, path) : this.missing("locatePath");
  };

  readonly query = (query: Query): Promise<QueryResult> => {
    const port = this.ports.query?.bind(this.ports);
    if (!port) return this.missing("query");
    return this.ask(`query ${JSON.stringify(query)}`, `\`${query.argv.join(" ")}\``, port, query);
  };

  get listFolder(): ContextPorts["listFolder"] {
    const port = this.ports.listFolder?.bind(this.ports);
    return port && ((path) => this.ask(`folder ${path}`, `listing ${path}`, port, path));
  }

  get findProgram(): ContextPorts["findProgram"] {
    const port = this.ports.findProgram?.bind(this.ports);
    if (!port) return undefined;
    return (search) => this.ask(`program ${JSON.stringify(search)}`, `finding ${search.name}`, port, search);
  }

  /** Ends whatever is still under way. */
  close(): void {
    if (this.deadline !== undefined) clearTimeout(this.deadline);
    this.expired = true;
    if (this.waiting) for (const giveUp of this.waiting) giveUp();
  }

  private missing(port: keyof Ports): Promise<never> {
    return Promise.reject(((this.missingPorts ??= {})[port] ??= new MissingPort(port)));
  }

  private ask<Question, Answer>(
    key: string,
    name: string,
    port: Port<Question, Answer>,
    question: Question,
  ): Promise<Answer> {
    let answer = (this.answers ??= new Map()).get(key);
    if (!answer) this.answers.set(key, (answer = this.put(name, port, question)));
    return answer as Promise<Answer>;
  }

  /** The system's clock may have been set back meanwhile. */
  private millisecondsLeft(): number {
    const used = Date.now() - (this.started ??= Date.now());
    return DEADLINE_SECONDS * 1000 - Math.max(0, used);
  }

  private async put<Question, Answer>(name: string, port: Port<Question, Answer>, question: Question): Promise<Answer> {
    if (this.expired || this.millisecondsLeft() <= 0) throw timedOut(name);
    const controller = port.length === 1 ? (this.shared ??= new AbortController()) : new AbortController();
    const answer = port(question, controller.signal);
    if (!isPromised(answer)) return answer;
    if (controller === this.shared) this.shared = undefined;
    this.deadline ??= setTimeout(() => this.close(), Math.max(0, this.millisecondsLeft()));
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
