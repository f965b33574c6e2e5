/** What any automatic player of the arena needs to see: what to shoot, what to buy and what to keep clear of. */
import { type Action, type Point, type ReadonlyWorld, without } from "ticktape";
import type { Aim, Fire, Upgrade } from "./actions.ts";
import { distance, lengthOf, nearest } from "./geometry.ts";
import { Enemy, MAX_UPGRADE, Player, PlayerShot, Position, Team, Upgrades, Velocity } from "./state.ts";
import { SHOT_SPEED } from "./systems/players.ts";
import { priceOf } from "./systems/shop.ts";

const DANGER_RANGE = 110;
const WISH_LIST: readonly Upgrade[] = ["spread", "rapid", "power"];

/** Fires at where the nearest enemy will be when the shot gets there, or holds fire if there is none. */
export function shooting(world: ReadonlyWorld, me: Point, player: number): Action<typeof Aim | typeof Fire>[] {
  const leads: Point[] = [];
  world.each([Position, Enemy], (position, _enemy, entity) => {
    const velocity = world.get(entity, Velocity) ?? { x: 0, y: 0 };
    const seconds = distance(me, position) / SHOT_SPEED;
    leads.push({ x: position.x + velocity.x * seconds, y: position.y + velocity.y * seconds });
  });
  if (leads.length === 0) return [{ type: "release", name: "fire", player }];
  const { x, y } = nearest(leads, me.x, me.y);
  return [
    { type: "pointer", name: "aim", x: Math.round(x), y: Math.round(y), player },
    { type: "press", name: "fire", player },
  ];
}

/** The best buy comes first. */
export function affordableUpgrades(world: ReadonlyWorld): Upgrade[] {
  const { gold } = world.resource(Team);
  const owned = world.resource(Upgrades);
  return WISH_LIST.filter((upgrade) => owned[upgrade] < MAX_UPGRADE && priceOf(owned[upgrade]) <= gold);
}

/**
 * Visits each enemy and each of their shots as it will be in `seconds`. `closeness` is 1 at its edge and 0 out of
 * range, and `dx` and `dy` lead away from it.
 */
export function eachThreat(
  world: ReadonlyWorld,
  me: Point,
  seconds: number,
  visit: (closeness: number, dx: number, dy: number) => void,
): void {
  world.each([Position, Velocity, without(Player), without(PlayerShot)], (position, velocity, entity) => {
    const dx = me.x - position.x - velocity.x * seconds;
    const dy = me.y - position.y - velocity.y * seconds;
    const gap = lengthOf(dx, dy) - (world.get(entity, Enemy)?.radius ?? 0);
    visit(Math.max(1 - gap / DANGER_RANGE, 0), dx, dy);
  });
}
