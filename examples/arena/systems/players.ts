/** Turns each player's actions into running, dashing and shooting. */
import type { Context, Point, World } from "ticktape";
import { Aim, Dash, Fire, MoveX, MoveY, ShootX, ShootY } from "../actions.ts";
import type { ArenaContext } from "../config.ts";
import { angleTo, fan, lengthOf } from "../geometry.ts";
import { HEIGHT, Player, PlayerClock, PlayerShot, Position, Upgrades, Velocity, WIDTH } from "../state.ts";

export const SHOT_SPEED = 560;
const RUN_SPEED = 210;
const DASH_SPEED = 640;
const DASH_TICKS = 10;
const DASH_RECOVERY_TICKS = 60;
const ARRIVAL_SHIELD_TICKS = 60;
const SPREAD_RADIANS = 0.11;

/** Puts a new player in each empty seat, side by side in the middle. */
export function fillSeats({ world, time, config: { players: seats } }: ArenaContext): void {
  const shieldEndsAt = time.of(PlayerClock).after(ARRIVAL_SHIELD_TICKS);
  const taken: number[] = [];
  world.each([Player], (player) => taken.push(player.seat));
  for (let seat = 0; seat < seats; seat++) {
    if (taken.includes(seat)) continue;
    const x = WIDTH / 2 + (seat - (seats - 1) / 2) * 80;
    const player = world.spawn(Position({ x, y: HEIGHT / 2 }), Velocity(), Player({ seat, shieldEndsAt }));
    world.setName(player, `player-${seat}`);
  }
}

export function playerPositions(world: World): Point[] {
  const positions: Point[] = [];
  world.each([Position, Player], ({ x, y }) => positions.push({ x, y }));
  return positions;
}

export function run({ world, time, input, emit }: Context): void {
  const clock = time.of(PlayerClock);
  world.each([Velocity, Player], (velocity, player) => {
    const { seat } = player;
    // A dash keeps its direction to the end.
    if (!clock.reached(player.dashEndsAt)) return;
    const x = input.axis(MoveX, seat);
    const y = input.axis(MoveY, seat);
    const tilt = lengthOf(x, y);
    const dashes = tilt > 0 && clock.reached(player.dashReadyAt) && input.pressed(Dash, seat);
    const speed = dashes ? DASH_SPEED / tilt : RUN_SPEED / Math.max(tilt, 1);
    velocity.x = x * speed;
    velocity.y = y * speed;
    if (!dashes) return;
    player.dashEndsAt = clock.after(DASH_TICKS);
    player.dashReadyAt = clock.after(DASH_TICKS + DASH_RECOVERY_TICKS);
    player.shieldEndsAt = Math.max(player.shieldEndsAt, player.dashEndsAt);
    emit("dash", { seat });
  });
}

export function shoot({ world, time, input, emit }: Context): void {
  const clock = time.of(PlayerClock);
  const upgrades = world.resource(Upgrades);
  world.each([Position, Player], (position, player) => {
    const { seat } = player;
    const stick = { x: input.axis(ShootX, seat), y: input.axis(ShootY, seat) };
    const isPushed = stick.x !== 0 || stick.y !== 0;
    // A click shorter than a tick is pressed and never held.
    if (!clock.reached(player.reloadedAt) || !(isPushed || input.held(Fire, seat) || input.pressed(Fire, seat))) return;
    player.reloadedAt = clock.after(11 - 2 * upgrades.rapid);
    const angle = isPushed ? angleTo({ x: 0, y: 0 }, stick) : angleTo(position, input.pointer(Aim, seat));
    for (const velocity of fan(angle, 1 + upgrades.spread, SPREAD_RADIANS, SHOT_SPEED)) {
      world.spawn(Position(position), Velocity(velocity), PlayerShot({ damage: 2 + upgrades.power }));
    }
    emit("shot", { seat });
  });
}
