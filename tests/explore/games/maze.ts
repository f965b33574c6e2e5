/** Step on the switches to open the gates, and get out in time. The game is one external, which cannot be saved. */
import { action, type Context, defineGame, external } from "ticktape";
import type { Policy } from "ticktape/bots";

const TILE = 20;
const RADIUS = 5;
const PIXELS_A_TICK = 2;
const TIME_LIMIT = 25 * 60;
// A switch is a small letter, and its gate is the capital. * is the way out.
const PLAN = [
  "###############",
  "#     #     #b#",
  "# ### # ### # #",
  "#   # A   #   #",
  "### # ### #####",
  "#a  #   # B  *#",
  "###############",
];

class Labyrinth {
  runner = { x: 1.5 * TILE, y: 1.5 * TILE };
  open: Record<string, boolean> = { A: false, B: false };
  ticksLeft = TIME_LIMIT;
  status: "running" | "escaped" | "late" = "running";

  update(dx: number, dy: number): void {
    const { runner } = this;
    if (this.fits(runner.x + dx * PIXELS_A_TICK, runner.y)) runner.x += dx * PIXELS_A_TICK;
    if (this.fits(runner.x, runner.y + dy * PIXELS_A_TICK)) runner.y += dy * PIXELS_A_TICK;
    const under = this.tileAt(runner.x, runner.y);
    if (under === "a" || under === "b") this.open[under.toUpperCase()] = true;
    if (under === "*") this.status = "escaped";
    else if (--this.ticksLeft === 0) this.status = "late";
  }

  private tileAt(x: number, y: number): string {
    return PLAN[Math.floor(y / TILE)][Math.floor(x / TILE)];
  }

  private fits(x: number, y: number): boolean {
    const corners = [-RADIUS, RADIUS].flatMap((dx) => [-RADIUS, RADIUS].map((dy) => this.tileAt(x + dx, y + dy)));
    return corners.every((tile) => tile !== "#" && this.open[tile] !== false);
  }
}

const Maze = external("Maze", {
  create: () => new Labyrinth(),
  observe: ({ runner, open, ticksLeft, status }) => ({ runner, open, ticksLeft, status }),
});
const MoveX = action.axis("moveX");
const MoveY = action.axis("moveY");

function play({ world, input, end }: Context): void {
  const maze = world.external(Maze);
  maze.update(input.axis(MoveX), input.axis(MoveY));
  if (maze.status === "escaped") end({ result: "win" });
  if (maze.status === "late") end({ result: "loss", cause: "time" });
}

export default defineGame({ id: "maze", externals: [Maze], actions: [MoveX, MoveY], stages: { update: [play] } });

/** One letter for every two tiles: to the first switch, to the second, and out. */
const ROUTE = ["DRDL", "RULURRDRURRDRU", "DLULLDRDRR"].join("");

export const solution: Policy = ({ tick }) => {
  const way = ROUTE[Math.floor((tick * PIXELS_A_TICK) / (2 * TILE))];
  return [
    { type: "axis", name: "moveX", value: Number(way === "R") - Number(way === "L") },
    { type: "axis", name: "moveY", value: Number(way === "D") - Number(way === "U") },
  ];
};
