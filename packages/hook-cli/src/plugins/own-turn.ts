// `setImmediate` would do the same, but a turn of the event loop lets V8 collect garbage, which a short process can skip.
const waiting: (() => void)[] = [];

/** A tick that a promise callback asks for comes when no other is left. */
function scheduleNext(): void {
  void Promise.resolve().then(() =>
    process.nextTick(() => {
      waiting.shift()?.();
      if (waiting.length > 0) scheduleNext();
    }),
  );
}

/** Resolves for one caller at a time, when no promise callback is due. */
export function ownTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) scheduleNext();
  });
}
