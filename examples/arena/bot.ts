/** What the bots need to play the arena. They choose where to run and what to buy; aiming is done for them. */
import type { Action, BotDefinition, ReadContext } from "ticktape";
import type { Aim, Buy, Fire, MoveX, MoveY } from "./actions.ts";
import { evaluate, weights } from "./bot-evaluation.ts";
import type { config } from "./config.ts";
import { Player, Position } from "./state.ts";
import { affordableUpgrades, shooting } from "./tactics.ts";

type Used = typeof MoveX | typeof MoveY | typeof Aim | typeof Fire | typeof Buy;
type Choice = Action<Used>[];

const DECISION_TICKS = 8;
const TILTS = [0, -1, 1];

/** Two players take turns to steer, which keeps the choices at nine and not 81. */
function legalActions({ world, time }: ReadContext): Choice[] {
  const seats: number[] = [];
  const shots: Choice = [];
  world.each([Position, Player], (me, { seat: player }) => {
    seats.push(player);
    shots.push(...shooting(world, me, player));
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
  for (const upgrade of affordableUpgrades(world))
    choices.push([{ type: "intent", name: "buy", payload: { upgrade }, player }]);
  return choices.map((choice) => [...choice, ...shots]);
}

/** Everything is on the screen, so there is nothing to determinize. */
export const bot: BotDefinition<Used, typeof config> = {
  legalActions,
  evaluate,
  weights,
  decisionTicks: DECISION_TICKS,
};
