import type { FlowGraph, Fork } from "./graph.js";
import { NOWHERE, type Point } from "./points.js";

/** How a state is reached: by the paths on which `$?` is 0, and by those on which it is not. */
export class Paths {
  private constructor(
    private readonly graph: FlowGraph,
    readonly zero: Point,
    readonly nonzero: Point,
  ) {}

  static start(graph: FlowGraph): Paths {
    return new Paths(graph, graph.add(NOWHERE), NOWHERE);
  }

  /** After an invocation that has a status of its own. `fork` is given its two ways out. */
  through(invocation: number, fork: Fork): Paths {
    const running = this.graph.add(this.zero, this.nonzero, invocation);
    return this.forking(running, running, fork);
  }

  /** After an invocation that leaves `$?` as it is: `exit`. */
  past(invocation: number): Paths {
    const visit = (point: Point): Point => point && this.graph.add(point, NOWHERE, invocation);
    return this.at(visit(this.zero), visit(this.nonzero));
  }

  /** The same paths, with `$?` counting as the status of `fork`: a pipeline, or a wrapper. */
  statusOf(fork: Fork): Paths {
    return this.forking(this.zero, this.nonzero, fork);
  }

  merge(other: Paths | undefined): Paths {
    if (!other || other === this) return this;
    return this.at(this.graph.join(this.zero, other.zero), this.graph.join(this.nonzero, other.nonzero));
  }

  onlySucceeding(): Paths {
    return this.at(this.zero, NOWHERE);
  }

  onlyFailing(): Paths {
    return this.at(NOWHERE, this.nonzero);
  }

  negated(): Paths {
    return this.at(this.nonzero, this.zero);
  }

  /** Every path goes on with status 0: `a=1`. */
  succeed(): Paths {
    return this.nonzero === NOWHERE ? this : this.at(this.all(), NOWHERE);
  }

  fail(): Paths {
    return this.at(NOWHERE, this.all());
  }

  /** Every path goes on with either status: `[[ $a ]]`. */
  eitherWay(): Paths {
    const all = this.all();
    return this.at(all, all);
  }

  /** The paths of `other` can come here too, and then end as these do. */
  alsoFrom(other: Paths): Paths {
    const added = other.all();
    const widen = (point: Point): Point => point && this.graph.join(point, added);
    return this.at(widen(this.zero), widen(this.nonzero));
  }

  /** These paths, with one more way to fail. */
  orFailingFrom(point: Point): Paths {
    return this.at(this.zero, this.graph.join(this.nonzero, point));
  }

  /** The same paths at new points, which `limit` can then act on. */
  renewed(): Paths {
    const renew = (point: Point): Point => point && this.graph.add(point);
    return this.at(renew(this.zero), renew(this.nonzero));
  }

  limit(end: number): void {
    this.graph.limit(this.zero, end);
    this.graph.limit(this.nonzero, end);
  }

  private forking(zero: Point, nonzero: Point, fork: Fork): Paths {
    fork.succeeded = this.graph.add(zero);
    fork.failed = this.graph.add(nonzero);
    return this.at(fork.succeeded, fork.failed);
  }

  private all(): Point {
    return this.graph.join(this.zero, this.nonzero);
  }

  private at(zero: Point, nonzero: Point): Paths {
    return new Paths(this.graph, zero, nonzero);
  }
}
