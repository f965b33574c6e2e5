/** Push the three crates onto the three marks. A crate cannot be pulled. */
import { action, type Context, component, defineGame, field, resource } from "ticktape";
import type { Policy } from "ticktape/bots";

// # wall, @ keeper, $ crate, . mark.
// biome-ignore format: one row a line
const ROOM = [
  "########",
  "#   #  #",
  "#  $   #",
  "#.## #.#",
  "#  $  $#",
  "#  @# .#",
  "########",
];
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

const Cell = component("Cell", { col: field.i32, row: field.i32 });
const Keeper = component("Keeper");
const Crate = component("Crate");
const Progress = resource("Progress", { moves: field.i32 });
const Step = action.intent("step", { direction: field.enum("up", "down", "left", "right") });

function setup({ world }: Context): void {
  for (const [row, line] of ROOM.entries()) {
    for (const [col, symbol] of [...line].entries()) {
      if (symbol === "@") world.spawn(Cell({ col, row }), Keeper());
      if (symbol === "$") world.spawn(Cell({ col, row }), Crate());
    }
  }
}

function walk({ world, input, end }: Context): void {
  for (const { direction } of input.intents(Step)) {
    const [right, down] = STEPS[direction];
    const crates = world.entities([Crate]).flatMap((crate) => world.get(crate, Cell) ?? []);
    const crateAt = (col: number, row: number) => crates.find((crate) => crate.col === col && crate.row === row);
    world.each([Cell, Keeper], (keeper) => {
      const [col, row] = [keeper.col + right, keeper.row + down];
      if (ROOM[row][col] === "#") return;
      const crate = crateAt(col, row);
      if (crate) {
        if (ROOM[row + down][col + right] === "#" || crateAt(col + right, row + down)) return;
        crate.col += right;
        crate.row += down;
      }
      keeper.col = col;
      keeper.row = row;
      world.resource(Progress).moves++;
    });
    if (crates.every(({ col, row }) => ROOM[row][col] === ".")) end({ result: "win" });
  }
}

export default defineGame({
  id: "crates",
  components: [Cell, Keeper, Crate],
  resources: [Progress],
  actions: [Step],
  setup,
  stages: { update: [walk] },
});

const SHORTEST = "LURRUURRDDLLLLDLURRRUULULLDRRRRURD";
const DIRECTIONS: Record<string, string> = { U: "up", D: "down", L: "left", R: "right" };

export const solution: Policy = ({ tick }) =>
  tick < SHORTEST.length ? [{ type: "intent", name: "step", payload: { direction: DIRECTIONS[SHORTEST[tick]] } }] : [];
