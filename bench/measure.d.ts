export function median(numbers: readonly number[]): number;
export function timed(work: () => unknown): Promise<number>;
export function interleave(
  sides: readonly (() => Promise<number>)[],
  options: { rounds: number; warmUp?: number },
): Promise<number[][]>;
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[];
export function medianRatio(above: readonly number[], below: readonly number[]): number;
export function row(name: string, figure: string, target: string, detail: string): void;
export function against(target: string, met: boolean): string;
