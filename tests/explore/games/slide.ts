/** A jammed car park. Slide the cars along their lanes until car 0 reaches the right edge, before the moves run out. */
import { action, type Context, defineGame, field, resource } from "ticktape";
import type { Policy } from "ticktape/bots";

const SIZE = 6;
const EXIT_ROW = 2;
const EMPTY = -1;
const MOVES = 50;
const CARS = "ABCDEFGHIJKL";
// biome-ignore format: one row a line
const START = [
  "DBBK.F",
  "D.HK.F",
  "AAH..J",
  "IIEE.J",
  ".LGGGJ",
  ".L.CCC",
];

const Lot = resource("Lot", {
  cells: field.grid(field.int(EMPTY, CARS.length - 1), SIZE, SIZE),
  movesLeft: field.i32.default(MOVES),
});
/** A positive distance is to the right, or down. */
const Slide = action.intent("slide", { car: field.int(0, CARS.length - 1), distance: field.int(-4, 4) });

function setup({ world }: Context): void {
  world.resource(Lot).cells.replace(START.map((row) => [...row].map((letter) => CARS.indexOf(letter))));
}

function slide({ world, input, emit, end }: Context): void {
  const lot = world.resource(Lot);
  const { cells } = lot;
  for (const { car, distance } of input.intents(Slide)) {
    const body: { x: number; y: number }[] = [];
    for (let y = 0; y < SIZE; y++) for (let x = 0; x < SIZE; x++) if (cells.get(x, y) === car) body.push({ x, y });
    const level = body[0].y === body[1].y;
    const moved = (by: number) => body.map(({ x, y }) => (level ? { x: x + by, y } : { x, y: y + by }));
    const fits = (by: number) =>
      moved(by).every(({ x, y }) => cells.has(x, y) && [EMPTY, car].includes(cells.get(x, y)));
    const path = Array.from({ length: Math.abs(distance) }, (_, step) => (step + 1) * Math.sign(distance));
    if (distance === 0 || !path.every(fits)) {
      emit("blocked", { car });
      continue;
    }
    for (const { x, y } of body) cells.set(x, y, EMPTY);
    for (const { x, y } of moved(distance)) cells.set(x, y, car);
    lot.movesLeft--;
    emit("slid", { car, distance });
    if (cells.get(SIZE - 1, EXIT_ROW) === 0) end({ result: "win" });
    else if (lot.movesLeft === 0) end({ result: "loss", cause: "out of moves" });
  }
}

export default defineGame({ id: "slide", resources: [Lot], actions: [Slide], setup, stages: { update: [slide] } });

const SHORTEST = "K+1 E+1 I+1 B+2 H-1 A+1 D+3 A-1 H+1 B-3 K-1 C-1 J+1 H-1 A+4".split(" ");

export const solution: Policy = ({ tick }) => {
  const move = SHORTEST.at(tick);
  if (!move) return [];
  return [{ type: "intent", name: "slide", payload: { car: CARS.indexOf(move[0]), distance: Number(move.slice(1)) } }];
};
