/** Keeps one object per matching entity, and where to draw it. It compares with the world in every frame, so it cannot go stale. */
import type { Entity } from "../../../core/index.ts";
import type { PerComponent, SimReader, Term } from "../../../core/internal.ts";
import { expectObject } from "../../../values/internal.ts";

export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export type FollowedViews<Terms extends readonly Term[]> = [...PerComponent<Terms, "read">, entity: Entity];

export interface Follower<Terms extends readonly Term[], Display> {
  /** Makes the object of an entity that has begun to match. */
  create?(...views: FollowedViews<Terms>): Display;
  /** Where the entity is. */
  at?(...views: FollowedViews<Terms>): { readonly x: number; readonly y?: number; readonly z?: number };
  /** Runs for each entity in each frame, with `at` interpolated between ticks. */
  place?(display: Display, at: Place): void;
  /** Runs for each entity in each frame, after `place`. */
  update?(display: Display, ...views: FollowedViews<Terms>): void;
  /** The entity has stopped matching. */
  destroy?(display: Display): void;
  /** A longer move in one tick is a jump, and is not interpolated. Default: a quarter of the view's width, if it has one. */
  readonly maxStep?: number;
}

export interface Following<Terms extends readonly Term[]> {
  /** For a renderer that keeps no objects: each entity's interpolated place in this frame, and its views. */
  each(visit: (at: Place, ...views: FollowedViews<Terms>) => void): void;
}

export type Follow = <const Terms extends readonly Term[], Display = undefined>(
  terms: Terms,
  follower: Follower<Terms, Display>,
) => Following<Terms>;

/** A `Follower`, without the types that it takes from its query. */
export interface AnyFollower extends Pick<Follower<[], unknown>, "place" | "destroy" | "maxStep"> {
  create?(...viewsThenEntity: unknown[]): unknown;
  at?(...viewsThenEntity: unknown[]): Partial<Place>;
  update?(display: unknown, ...viewsThenEntity: unknown[]): void;
}

type Spot = { -readonly [Axis in keyof Place]: number };

interface Track {
  readonly display: unknown;
  /** Where it was before the last tick, where it is now, and where it is drawn. */
  from: Spot;
  to: Spot;
  readonly shown: Spot;
  /** The last pass that found it. */
  pass: number;
  /** Whether its number may have gone to another entity since it was drawn. */
  isInDoubt: boolean;
  /** In a match: when its object was made, and from what. A rollback that leads there again leaves the object as it is. */
  readonly origin: { readonly tick: number; readonly values: string } | undefined;
}

export class Followers {
  readonly #sim: SimReader;
  readonly #each: (visit: (...viewsThenEntity: unknown[]) => void) => void;
  readonly #follower: AnyFollower;
  readonly #maxStep: number;
  readonly #tracks = new Map<Entity, Track>();
  #pass = 0;
  /** The ticks at which an entity in doubt can show that it is the same. */
  readonly #tellingTicks = new Set<number>();
  #isPlaced = true;

  constructor(sim: SimReader, terms: readonly Term[], follower: AnyFollower, maxStep: number) {
    expectObject(follower, "a follower");
    this.#sim = sim;
    this.#each = (visit) => sim.world.each(terms, visit);
    this.#follower = follower;
    this.#maxStep = follower.maxStep ?? maxStep;
  }

  /** After each tick, so that a frame which ran several still interpolates over the last one only. */
  ticked(): void {
    const { tick } = this.#sim;
    if (!this.#tellingTicks.delete(tick) && !this.#follower.at) return;
    this.#each((...args) => {
      const track = this.#tracks.get(args.at(-1) as Entity);
      if (!track) return;
      if (track.isInDoubt && track.origin?.tick === tick)
        track.isInDoubt = track.origin.values !== JSON.stringify(args);
      this.#move(track, args);
    });
    this.#isPlaced = true;
  }

  /** The sim has moved in time, and keeps its entities below `nextEntity`. No code of the renderer's runs here. */
  moved(nextEntity: Entity, isPast: boolean): void {
    if (!isPast) this.#tellingTicks.clear();
    for (const [entity, track] of this.#tracks) {
      if (entity < nextEntity) continue;
      track.isInDoubt = true;
      if (isPast && track.origin) this.#tellingTicks.add(track.origin.tick);
    }
    this.#isPlaced = false;
  }

  draw(alpha: number): void {
    const follower = this.#follower;
    for (const [entity, track] of this.#tracks) if (track.isInDoubt) this.#drop(entity, track);
    this.#tellingTicks.clear();
    if (!this.#isPlaced) this.ticked();
    const pass = ++this.#pass;
    this.#each((...args) => {
      const track = this.#tracks.get(args.at(-1) as Entity) ?? this.#add(args);
      const { display, from, to, shown } = track;
      track.pass = pass;
      if (follower.at) {
        shown.x = from.x + (to.x - from.x) * alpha;
        shown.y = from.y + (to.y - from.y) * alpha;
        shown.z = from.z + (to.z - from.z) * alpha;
        follower.place?.(display, shown);
      }
      follower.update?.(display, ...args);
    });
    for (const [entity, track] of this.#tracks) if (track.pass !== pass) this.#drop(entity, track);
  }

  each(visit: (at: Place, ...viewsThenEntity: unknown[]) => void): void {
    this.#each((...args) => {
      const track = this.#tracks.get(args.at(-1) as Entity);
      if (track) visit(track.shown, ...args);
    });
  }

  clear(): void {
    for (const [entity, track] of this.#tracks) this.#drop(entity, track);
  }

  #add(args: readonly unknown[]): Track {
    const to = this.#locate({ x: 0, y: 0, z: 0 }, args);
    const { remote, tick } = this.#sim;
    const origin = remote && { tick, values: JSON.stringify(args) };
    const display = this.#follower.create?.(...args);
    const track = { display, from: { ...to }, to, shown: { ...to }, pass: 0, isInDoubt: false, origin };
    this.#tracks.set(args.at(-1) as Entity, track);
    return track;
  }

  #move(track: Track, args: readonly unknown[]): void {
    const from = track.to;
    const to = this.#locate(track.from, args);
    const step = Math.abs(to.x - from.x) + Math.abs(to.y - from.y) + Math.abs(to.z - from.z);
    if (!this.#isPlaced || step > this.#maxStep) Object.assign(from, to);
    track.from = from;
    track.to = to;
  }

  #locate(spot: Spot, args: readonly unknown[]): Spot {
    const { x = 0, y = 0, z = 0 } = this.#follower.at?.(...args) ?? spot;
    spot.x = x;
    spot.y = y;
    spot.z = z;
    return spot;
  }

  #drop(entity: Entity, { display }: Track): void {
    this.#tracks.delete(entity);
    this.#follower.destroy?.(display);
  }
}
