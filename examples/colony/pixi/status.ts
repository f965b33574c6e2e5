/** The quotas and the lamps above the map, and a line on what to do next below it. */
import { Graphics } from "pixi.js";
import type { ReadonlySim } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import { indexOf } from "../cells.ts";
import type colony from "../game.ts";
import { ToWork, UNREACHABLE } from "../paths.ts";
import { ticksLeft } from "../rules.ts";
import { CAMP, Jobs, ORES, Stock, TICK_RATE } from "../state.ts";
import { ALARM, addText, BAR, CHALK, COLORS, VIEW } from "./look.ts";

const METER = 120;

function adviceOf({ world, outcome }: ReadonlySim<typeof colony>): string {
  if (outcome) return outcome.result === "win" ? "The quota is in. You win!" : "The lamps went out. You lose.";
  const isBusy =
    world.derived(ToWork)[indexOf(CAMP)] !== UNREACHABLE ||
    world.entities([Jobs]).some((miner) => world.get(miner, Jobs)?.queue.length);
  return isBusy
    ? "Gold lies far out. Grey granite cannot be dug. Shift-drag erases marks."
    : "The miners are idle. Drag a box from open floor into the rock to dig it.";
}

export function createStatus({ ui, sim }: RenderContext<typeof colony>): () => void {
  const meters = ORES.map((ore, column) => {
    const x = 14 + 330 * column;
    const addBar = (color: string): Graphics =>
      ui.addChild(new Graphics({ x, y: BAR / 2 - 7 }).rect(0, 0, METER, 14).fill(color));
    addBar(COLORS.floor);
    return { ore, bar: addBar(COLORS[ore]), label: addText(ui, x + METER + 10, BAR / 2, 20, 0, COLORS[ore]) };
  });
  const lamps = addText(ui, VIEW.width - 14, BAR / 2, 20, 1);
  const advice = addText(ui, VIEW.width / 2, VIEW.height - BAR / 2, 19, 0.5);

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
    advice.text = adviceOf(sim);
  };
}
