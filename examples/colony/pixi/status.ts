/** The quotas and the lamps above the map, and a line on what to do next below it. */
import { Graphics } from "pixi.js";
import type { ReadonlySim } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import { indexOf } from "../cells.ts";
import type colony from "../game.ts";
import { ToWork, UNREACHABLE } from "../paths.ts";
import { ticksLeft } from "../rules.ts";
import { CAMP, Jobs, ORES, Stock, TICK_RATE } from "../state.ts";
import { ERASER_WIDTH, type Eraser } from "./eraser.ts";
import { ALARM, addText, CHALK, COLORS, FOOTER, HEADER, VIEW } from "./look.ts";

const METER = 270;

function adviceOf({ world, outcome }: ReadonlySim<typeof colony>, eraser: Eraser): string {
  if (outcome) return outcome.result === "win" ? "The quota is in. You win!" : "The lamps went out. You lose.";
  if (eraser.isOn) return "Drag a box over marks to erase them. Press Erase again to dig.";
  const isBusy =
    world.derived(ToWork)[indexOf(CAMP)] !== UNREACHABLE ||
    world.entities([Jobs]).some((miner) => world.get(miner, Jobs)?.queue.length);
  return isBusy
    ? "Gold lies far out. Grey granite cannot be dug. Press Erase to take marks away."
    : "The miners are idle. Drag a box from open floor into the rock to dig it.";
}

export function createStatus({ ui, sim }: RenderContext<typeof colony>, eraser: Eraser): () => void {
  const meters = ORES.map((ore, column) => {
    const x = 14 + (METER + 30) * column;
    const addBar = (color: string): Graphics =>
      ui.addChild(new Graphics({ x, y: HEADER - 18 }).rect(0, 0, METER, 10).fill(color));
    addBar(COLORS.floor);
    return { ore, bar: addBar(COLORS[ore]), label: addText(ui, x, 24, 0, COLORS[ore]) };
  });
  const lamps = addText(ui, VIEW.width - 14, 24, 1);
  const advice = addText(ui, 14, VIEW.height - FOOTER / 2, 0);
  Object.assign(advice.style, { wordWrap: true, wordWrapWidth: VIEW.width - ERASER_WIDTH - 42 });

  return () => {
    const { delivered } = sim.world.resource(Stock);
    for (const { ore, bar, label } of meters) {
      const [count, quota] = [delivered.get(ore) ?? 0, sim.config.quota[ore]];
      bar.scale.x = Math.min(count / quota, 1);
      label.text = `${ore} ${count} / ${quota}`;
    }
    const seconds = Math.ceil(ticksLeft(sim) / TICK_RATE);
    lamps.text = `lamps ${seconds} s`;
    lamps.tint = seconds <= 15 ? ALARM : CHALK;
    advice.text = adviceOf(sim, eraser);
  };
}
