/** Longer than the lookups' own deadline, so that a lookup that hangs is reported as that. */
const DEADLINE_SECONDS = 6;
/** More turns of the promise queue than a detector takes that looks nothing up. */
const MOST_TURNS = 40;

/** The detectors' answers that are still out. One that never comes counts as a failure. */
export class Pending {
  private readonly out = new Set<{ readonly fail: (error: unknown) => void }>();
  private done: (() => void) | undefined;

  add(answer: PromiseLike<void>, fail: (error: unknown) => void): void {
    const entry = { fail };
    this.out.add(entry);
    const leave = (): void => {
      if (this.out.delete(entry) && this.out.size === 0) this.done?.();
    };
    answer.then(leave, (error: unknown) => {
      if (this.out.has(entry)) fail(error);
      leave();
    });
  }

  /** Lets the answers come that need no lookup, as most do. */
  async drain(): Promise<void> {
    for (let turn = 0; turn < MOST_TURNS && this.out.size > 0; turn++) await undefined;
  }

  async settle(): Promise<void> {
    // The first timer of a process is slow to set up.
    await this.drain();
    if (this.out.size === 0) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      this.done = resolve;
      timer = setTimeout(resolve, DEADLINE_SECONDS * 1000);
    });
    clearTimeout(timer);
    for (const { fail } of this.out) fail(new Error(`it did not finish within ${DEADLINE_SECONDS} seconds`));
    this.out.clear();
  }
}
