// Random text from templates. It does not shrink, and so costs a small part of what fast-check's would.

/** Gives numbers in [0, 1). */
export function seeded(seed: number) {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

class Template {
  constructor(readonly draw: (random: () => number) => string) {}

  map(change: (text: string) => string) {
    return new Template((random) => change(this.draw(random)));
  }

  filter(wanted: (text: string) => boolean) {
    return new Template((random) => {
      let drawn = this.draw(random);
      while (!wanted(drawn)) drawn = this.draw(random);
      return drawn;
    });
  }
}

export const pick = (...choices) => new Template((random) => choices[Math.floor(random() * choices.length)]);

/** A slot is a template or plain text. */
export const text = (strings, ...slots) =>
  new Template((random) =>
    slots.reduce(
      (whole, slot, at) => whole + (slot instanceof Template ? slot.draw(random) : slot) + strings[at + 1],
      strings[0],
    ),
  );

/** A choice is a template, or a weight and a template. */
export function any(...choices) {
  const weighted = pick(
    ...choices.flatMap((choice) => (Array.isArray(choice) ? Array(choice[0]).fill(choice[1]) : [choice])),
  );
  return new Template((random) => weighted.draw(random).draw(random));
}

export const several = (item, separator, least, most) =>
  new Template((random) => {
    const length = least + Math.floor(random() * (most - least + 1));
    return Array.from({ length }, () => item.draw(random)).join(separator);
  });
