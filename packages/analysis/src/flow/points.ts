/** A point's number. A point is always newer than those that lead to it. */
export type Point = number;
export const NOWHERE: Point = 0;
export const NO_INVOCATION = -1;

const PAGE_BITS = 12;
const IN_PAGE = (1 << PAGE_BITS) - 1;
const FIELDS = 3;

/**
 * For each point, the one or two that lead to it and the invocation that runs at it. A long command has hundreds of
 * thousands, so they are plain numbers, and lie in pages: one list would leave a copy behind each time that it grew.
 */
export class Points {
  count = 1;
  private page: number[] = [NOWHERE, NOWHERE, NO_INVOCATION];
  private readonly pages: ArrayLike<number>[] = [this.page];

  add(first: Point, second: Point, invocation: number): Point {
    if ((this.count & IN_PAGE) === 0) {
      this.pages[this.pages.length - 1] = Int32Array.from(this.page);
      this.pages.push((this.page = []));
    }
    this.page.push(first, second, invocation);
    return this.count++;
  }

  firstSource(point: Point): Point {
    return this.field(point, 0);
  }

  secondSource(point: Point): Point {
    return this.field(point, 1);
  }

  invocationAt(point: Point): number {
    return this.field(point, 2);
  }

  private field(point: Point, offset: number): number {
    return (this.pages[point >> PAGE_BITS] as ArrayLike<number>)[(point & IN_PAGE) * FIELDS + offset] as number;
  }
}
