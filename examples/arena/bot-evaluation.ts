/** What a moment in the arena is worth to a bot: health, room to move, damage done and a better gun. */
import type { Evaluation, Point, ReadContext, ReadonlyWorld } from "ticktape";
import { BESTIARY } from "./bestiary.ts";
import type { config as arenaConfig } from "./config.ts";
import { distance } from "./geometry.ts";
import { Enemy, HEIGHT, Hunter, Loot, MAX_HEALTH, Player, Position, Team, Upgrades, WIDTH } from "./state.ts";
import { priceOf } from "./systems/shop.ts";
import { eachThreat } from "./tactics.ts";

const FORESIGHT_SECONDS = 0.2;
/** How many threats at arm's length leave no room at all. */
const CRUSH = 4;
/** The pressure of standing `WIDTH` from its post: near a wall there are fewer ways out. */
const CORNERED = 0.6;
const MIDDLE = { x: WIDTH / 2, y: HEIGHT / 2 };
/** About what a whole campaign scores, and yields. */
const FULL_SCORE = 6000;
const FULL_GOLD = 200;
/** An upgrade is worth more than its price, or gold would be hoarded. */
const SPENT_GOLD = 2;

export const weights = { health: 20, room: 1, capacity: 10 };

export function evaluate({ world, config }: ReadContext<typeof arenaConfig>): Evaluation {
  let health = 0;
  let pressure = 0;
  let loot = 0;
  world.each([Position, Player], ({ x, y }, player) => {
    const me = { x, y };
    health += player.health;
    pressure += pressureOn(world, me);
    world.each([Position, Loot], (position) => {
      loot = Math.max(loot, 1 - distance(me, position) / (WIDTH / 2));
    });
  });
  const { gold, score } = world.resource(Team);
  const { spread, rapid, power } = world.resource(Upgrades);
  let spent = 0;
  for (const owned of [spread, rapid, power]) for (let step = 0; step < owned; step++) spent += priceOf(step);
  // Wounds count too, or a long fight with the boss would look like a plateau.
  let wounds = 0;
  world.each([Enemy], (enemy) => {
    const species = BESTIARY[enemy.kind];
    wounds += species.score * (1 - enemy.health / species.health);
  });
  return {
    margins: { health: health / (MAX_HEALTH * config.players), room: 1 - Math.sqrt(pressure / CRUSH) },
    progress: (score + wounds) / FULL_SCORE,
    capacity: (gold + SPENT_GOLD * spent + loot) / FULL_GOLD,
  };
}

/** The middle, or halfway to a turret once nothing hunts: from afar, an even spread of shots passes on both sides. */
function postOf(world: ReadonlyWorld): Point {
  const [turret] = world.count(Hunter) === 0 ? world.entities([Enemy]) : [];
  const at = (turret && world.get(turret, Position)) || MIDDLE;
  return { x: (at.x + MIDDLE.x) / 2, y: (at.y + MIDDLE.y) / 2 };
}

/** From where each enemy and each of their shots is about to be. */
function pressureOn(world: ReadonlyWorld, me: Point): number {
  const offCentre = distance(me, postOf(world)) / WIDTH;
  let pressure = CORNERED * offCentre * offCentre;
  eachThreat(world, me, FORESIGHT_SECONDS, (closeness) => {
    pressure += closeness * closeness * closeness;
  });
  return pressure;
}
