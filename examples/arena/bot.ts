/** What the bots need to play the arena. They choose where to run and what to buy; aiming is done for them. */
import type { Action, BotDefinition, Point, ReadContext, ReadonlyWorld } from "ticktape";
import type { Aim, Buy, Fire, MoveX, MoveY } from "./actions.ts";
import { evaluate, weights } from "./bot-evaluation.ts";
import type { config } from "./config.ts";
import { distance, nearest } from "./geometry.ts";
import { Enemy, MAX_UPGRADE, Player, Position, Team, Upgrades, Velocity } from "./state.ts";
import { SHOT_SPEED } from "./systems/players.ts";
import { priceOf } from "./systems/shop.ts";

type Used = typeof MoveX | typeof MoveY | typeof Aim | typeof Fire | typeof Buy;
type Choice = Action<Used>[];

const DECISION_TICKS = 8;
const TILTS = [0, -1, 1];

/** Two players take turns to steer, which keeps the choices at nine and not 81. */
function legalActions({ world, time }: ReadContext): Choice[] {
  const seats: number[] = [];
  const shooting: Choice = [];
  world.each([Position, Player], (me, { seat: player }) => {
    seats.push(player);
    const aim = target(world, me);
    if (aim) shooting.push({ type: "pointer", name: "aim", x: Math.round(aim.x), y: Math.round(aim.y), player });
    shooting.push({ type: aim ? "press" : "release", name: "fire", player });
  });
  const player = seats[Math.floor(time.tick / DECISION_TICKS) % seats.length];
  const choices = TILTS.flatMap((x) =>
    TILTS.map(
      (y): Choice => [
        { type: "axis", name: "moveX", value: x, player },
        { type: "axis", name: "moveY", value: y, player },
      ],
    ),
  );
  for (const upgrade of ["spread", "rapid", "power"] as const) {
    const owned = world.resource(Upgrades)[upgrade];
    if (owned < MAX_UPGRADE && priceOf(owned) <= world.resource(Team).gold)
      choices.push([{ type: "intent", name: "buy", payload: { upgrade }, player }]);
  }
  return choices.map((choice) => [...choice, ...shooting]);
}

/** Where the nearest enemy will be when a shot gets there. */
export function target(world: ReadonlyWorld, me: Point): Point | undefined {
  const leads: Point[] = [];
  world.each([Position, Enemy], (position, _enemy, entity) => {
    const velocity = world.get(entity, Velocity) ?? { x: 0, y: 0 };
    const seconds = distance(me, position) / SHOT_SPEED;
    leads.push({ x: position.x + velocity.x * seconds, y: position.y + velocity.y * seconds });
  });
  return leads.length > 0 ? nearest(leads, me.x, me.y) : undefined;
}

/** Everything is on the screen, so there is nothing to determinize. */
export const bot: BotDefinition<Used, typeof config> = {
  legalActions,
  evaluate,
  weights,
  decisionTicks: DECISION_TICKS,
};
