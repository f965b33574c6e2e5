/** Turns each player's actions into running, dashing and shooting. */
import type { Context, Point, World } from "ticktape";
import { Aim, Dash, Fire, MoveX, MoveY } from "../actions.ts";
import { angleTo, fan, lengthOf } from "../geometry.ts";
import { HEIGHT, Player, PlayerShot, Position, Upgrades, Velocity, WIDTH } from "../state.ts";

export const SHOT_SPEED = 560;
const RUN_SPEED = 210;
const DASH_SPEED = 640;
const DASH_TICKS = 10;
const DASH_RECOVERY_TICKS = 60;
const SPREAD_RADIANS = 0.11;

/** Puts a new player in each empty seat, side by side in the middle. */
export function fillSeats(world: World, seats: number): void {
  const taken: number[] = [];
  world.each([Player], (player) => taken.push(player.seat));
  for (let seat = 0; seat < seats; seat++) {
    if (taken.includes(seat)) continue;
    const x = WIDTH / 2 + (seat - (seats - 1) / 2) * 80;
    world.spawn(Position({ x, y: HEIGHT / 2 }), Velocity(), Player({ seat, shieldTicks: 60 }), Upgrades());
  }
}

export function playerPositions(world: World): Point[] {
  const positions: Point[] = [];
  world.each([Position, Player], ({ x, y }) => positions.push({ x, y }));
  return positions;
}

export function coolDown({ world }: Context): void {
  world.each([Player], (player) => {
    if (player.reloadTicks > 0) player.reloadTicks--;
    if (player.dashTicks > 0) player.dashTicks--;
    if (player.shieldTicks > 0) player.shieldTicks--;
  });
}

export function run({ world, input, emit }: Context): void {
  world.each([Velocity, Player], (velocity, player) => {
    const { seat } = player;
    // A dash keeps its direction to the end.
    if (player.dashTicks > DASH_RECOVERY_TICKS) return;
    const x = input.axis(MoveX, seat);
    const y = input.axis(MoveY, seat);
    const tilt = lengthOf(x, y);
    const dashes = tilt > 0 && player.dashTicks === 0 && input.pressed(Dash, seat);
    const speed = dashes ? DASH_SPEED / tilt : RUN_SPEED / Math.max(tilt, 1);
    velocity.x = x * speed;
    velocity.y = y * speed;
    if (!dashes) return;
    player.dashTicks = DASH_TICKS + DASH_RECOVERY_TICKS;
    player.shieldTicks = Math.max(player.shieldTicks, DASH_TICKS);
    emit("dash", { seat });
  });
}

export function shoot({ world, input, emit }: Context): void {
  world.each([Position, Player, Upgrades], (position, player, upgrades) => {
    const { seat } = player;
    // A click shorter than a tick is pressed and never held.
    if (player.reloadTicks > 0 || !(input.held(Fire, seat) || input.pressed(Fire, seat))) return;
    player.reloadTicks = 11 - 2 * upgrades.rapid;
    const angle = angleTo(position, input.pointer(Aim, seat));
    for (const velocity of fan(angle, 1 + upgrades.spread, SPREAD_RADIANS, SHOT_SPEED)) {
      world.spawn(Position(position), Velocity(velocity), PlayerShot({ damage: 2 + upgrades.power }));
    }
    emit("shot", { seat });
  });
}
