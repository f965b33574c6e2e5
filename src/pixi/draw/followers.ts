/** Keeps one display object per matching entity. It compares with the world in every frame, so it cannot go stale. */
import { Container } from "pixi.js";
import type { Entity, Point, ReadonlyWorld } from "../../core/index.ts";
import type { Term } from "../../core/internal.ts";

/** A `Follower`, without the types that it takes from its query. */
export interface AnyFollower {
  create(...viewsThenEntity: unknown[]): Container;
  at?(...viewsThenEntity: unknown[]): Point;
  update?(display: Container, ...viewsThenEntity: unknown[]): void;
}

interface Track {
  readonly display: Container;
  /** Where it was before the last tick, and where it is now. */
  fromX: number;
  fromY: number;
  x: number;
  y: number;
  /** The last pass that found it. */
  pass: number;
}

export class Followers {
  readonly layer = new Container();
  readonly #each: (visit: (...viewsThenEntity: unknown[]) => void) => void;
  readonly #follower: AnyFollower;
  readonly #maxStep: number;
  readonly #tracks = new Map<Entity, Track>();
  #pass = 0;

  /** A move longer than `maxStep` in one tick is a jump, and is not interpolated. */
  constructor(world: ReadonlyWorld, terms: readonly Term[], follower: AnyFollower, maxStep: number) {
    this.#each = (visit) => world.each(terms, visit);
    this.#follower = follower;
    this.#maxStep = maxStep;
  }

  /** After each tick, so that a frame which ran several still interpolates over the last one only. */
  ticked(): void {
    if (!this.#follower.at) return;
    this.#each((...args) => {
      const track = this.#tracks.get(args.at(-1) as Entity);
      if (track) this.#move(track, args);
    });
  }

  draw(alpha: number): void {
    const follower = this.#follower;
    const pass = ++this.#pass;
    this.#each((...args) => {
      const track = this.#tracks.get(args.at(-1) as Entity) ?? this.#add(args);
      const { display } = track;
      track.pass = pass;
      if (follower.at) {
        display.position.set(
          track.fromX + (track.x - track.fromX) * alpha,
          track.fromY + (track.y - track.fromY) * alpha,
        );
      }
      follower.update?.(display, ...args);
    });
    for (const [entity, track] of this.#tracks) if (track.pass !== pass) this.#drop(entity, track);
  }

  /** After a jump in time the same number may be another entity, so nothing is kept. */
  clear(): void {
    for (const [entity, track] of this.#tracks) this.#drop(entity, track);
  }

  #add(args: readonly unknown[]): Track {
    const { x, y } = this.#follower.at?.(...args) ?? { x: 0, y: 0 };
    const track = { display: this.layer.addChild(this.#follower.create(...args)), fromX: x, fromY: y, x, y, pass: 0 };
    this.#tracks.set(args.at(-1) as Entity, track);
    return track;
  }

  #move(track: Track, args: readonly unknown[]): void {
    const { x, y } = this.#follower.at?.(...args) ?? track;
    const isJump = Math.abs(x - track.x) + Math.abs(y - track.y) > this.#maxStep;
    track.fromX = isJump ? x : track.x;
    track.fromY = isJump ? y : track.y;
    track.x = x;
    track.y = y;
  }

  #drop(entity: Entity, { display }: Track): void {
    display.destroy({ children: true });
    this.#tracks.delete(entity);
  }
}
