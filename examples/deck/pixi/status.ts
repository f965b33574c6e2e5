/** The meters with what tonight will take from them, the day, and a line on what to do next. */
import { Graphics } from "pixi.js";
import type { ReadonlySim } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import { HAZARDS } from "../acts.ts";
import type deck from "../game.ts";
import { isOnShore, MAX_METER, Piles, Trail, Traveller, tollOf } from "../state.ts";
import { addText, COLORS, GOLD, SMALL, SNOW, WIDTH } from "./look.ts";

const METERS = ["health", "warmth", "food"] as const;

function adviceOf({ world, outcome }: ReadonlySim<typeof deck>): string {
  if (outcome?.result === "win") return "The ship saw your fire. You have escaped!";
  if (outcome) return `Lost on the way (${outcome.phase}): ${outcome.cause}.`;
  if (world.resource(Piles).offer) return "Choose a card to add to your deck.";
  const { act, miles, signal } = world.resource(Traveller);
  const { actMiles, beacon } = world.resource(Trail);
  if (!isOnShore(world)) return `Miles left in this stretch: ${(act + 1) * actMiles - miles}`;
  return signal < beacon
    ? `Feed the beacon with warmth: ${signal} of ${beacon}`
    : "The beacon is lit. Live until dawn.";
}

export function createStatus({ ui, sim }: RenderContext<typeof deck>): () => void {
  const meters = METERS.map((meter, row) => {
    const y = 24 + 31 * row;
    addText(ui, 12, y, SMALL, 0).text = meter;
    const pips = Array.from({ length: MAX_METER }, (_, pip) =>
      ui.addChild(new Graphics().roundRect(120 + 14 * pip, y - 10, 11, 20, 3).fill("white")),
    );
    return { meter, pips, figures: addText(ui, 294, y, SMALL, 0) };
  });
  const hazard = addText(ui, WIDTH - 12, 24, 24, 1);
  const day = addText(ui, WIDTH - 12, 69, SMALL, 1, "#b9cbe2");
  day.style.align = "right";
  const advice = addText(ui, WIDTH / 2, 292, 25, 0.5, GOLD);

  return () => {
    const { world } = sim;
    const you = world.resource(Traveller);
    const toll = tollOf(world);
    for (const { meter, pips, figures } of meters) {
      const loss = sim.outcome ? 0 : toll[meter];
      figures.text = loss > 0 ? `${you[meter]} (−${loss} tonight)` : you[meter];
      figures.tint = loss >= you[meter] ? "#ff8791" : SNOW;
      for (const [index, pip] of pips.entries()) {
        pip.tint = index < you[meter] ? COLORS[meter] : "#0d1526";
        pip.alpha = index < you[meter] && index >= you[meter] - loss ? 0.5 + 0.2 * Math.sin(sim.tick / 4) : 1;
      }
    }
    hazard.text = `Tonight: ${HAZARDS[world.resource(Piles).tonight].name}`;
    day.text = `Day ${you.day} of ${world.resource(Trail).lastDay},\nthen the ship sails`;
    advice.text = adviceOf(sim);
  };
}
