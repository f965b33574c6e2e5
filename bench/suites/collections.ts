/** Grids and lists against the floor, which is the same work on raw bytes, and against `field.json`. */
import { type Context, component, createSim, defineGame, field, type ReadonlyGrid, resource, type Sim } from "ticktape";
import { encodeSave } from "ticktape/replay";
import xxhash from "xxhash-wasm";
import { race } from "../measure.ts";
import { fasterThan, type Row, within } from "../row.ts";

const { h64Raw } = await xxhash();
const TILES = ["floor", "rock", "water", "ore"] as const;
const Tile = field.enum(...TILES);

function simOf(definition: Omit<Parameters<typeof defineGame>[0], "id">): Sim {
  return createSim(defineGame({ id: "collections", ...definition }), { seed: 1 });
}

function changedCells(): Row {
  const Terrain = resource("Terrain", { tiles: field.grid(Tile, 1024, 1024) });
  function dig({ world, rng }: Context): void {
    const { tiles } = world.resource(Terrain);
    for (let cell = 0; cell < 20; cell++) tiles.set(rng.int(0, 1023), rng.int(0, 1023), rng.pick(TILES));
  }
  const sim = simOf({ resources: [Terrain], stages: { update: [dig] } });
  const [bytes, copy] = [0, 1].map(() => new Uint8Array(2 * 1024 * 1024).fill(1));
  const checkpoint = sim.checkpoint();
  const { ours, raw } = race({
    ours: { run: () => [sim.step(), sim.hash(), sim.checkpoint(checkpoint)] },
    raw: { run: () => [h64Raw(bytes), copy.set(bytes)] },
  });
  return fasterThan({
    work: "20 cells of 1024 x 1024: step, hash, copy",
    ours,
    peer: ["hash and copy its bytes", raw],
    target: 5,
  });
}

function* noise(): Iterable<Row> {
  const Terrain = resource("Terrain", { tiles: field.grid(Tile, 256, 256) });
  function setup({ world, rng }: Context): void {
    const { tiles } = world.resource(Terrain);
    for (let y = 0; y < 256; y++) for (let x = 0; x < 256; x++) tiles.set(x, y, rng.pick(TILES));
  }
  const sim = simOf({ resources: [Terrain], setup, stages: {} });
  const save = encodeSave(sim).length / 1000;
  yield within({
    work: "a save with 256 x 256 random tiles",
    ours: save,
    peer: ["budget", 100],
    unit: "KB",
    target: 1,
  });

  const Heights = resource("Heights", { cells: field.grid(field.i32.default(3), 256, 256) });
  const { world } = simOf({ resources: [Heights], stages: {} });
  const array = new Int32Array(256 * 256).fill(3);
  function sumOfGrid(grid: ReadonlyGrid<typeof field.i32>): number {
    let sum = 0;
    for (let y = 0; y < 256; y++) for (let x = 0; x < 256; x++) sum += grid.get(x, y);
    return sum;
  }
  function sumOfArray(cells: Int32Array): number {
    let sum = 0;
    for (let y = 0; y < 256; y++) for (let x = 0; x < 256; x++) sum += cells[y * 256 + x];
    return sum;
  }
  const { ours, raw } = race({
    ours: { run: () => sumOfGrid(world.resource(Heights).cells) },
    raw: { run: () => sumOfArray(array) },
  });
  yield within({ work: "get every cell of 256 x 256", ours, peer: ["a typed array", raw], target: 2 });
}

function bags(): Row {
  const items = Array.from({ length: 10 }, (_, count) => ({ id: `item ${count}`, count }));
  const Bag = component("Bag", {
    items: field.list(field.record({ id: field.string, count: field.i32 })).default(items),
  });
  const JsonBag = component("Bag", { items: field.json(items) });
  const inPlace = ({ world, time }: Context): void =>
    world.each([Bag], (bag) => {
      const item = bag.items.at(time.tick % 10);
      if (item) item.count++;
    });
  const byCopy = ({ world, time }: Context): void =>
    world.each([JsonBag], (bag) => {
      const index = time.tick % 10;
      bag.items = bag.items.with(index, { ...bag.items[index], count: bag.items[index].count + 1 });
    });
  const [list, json] = (
    [
      [Bag, inPlace],
      [JsonBag, byCopy],
    ] as const
  ).map(([Held, system]) => {
    const setup = ({ world }: Context): unknown => Array.from({ length: 500 }, () => world.spawn(Held()));
    const sim = simOf({ components: [Held], setup, stages: { update: [system] } });
    return { run: () => [sim.step(), sim.hash()] };
  });
  const times = race({ list, json });
  return fasterThan({
    work: "one item in 500 bags of ten: step, hash",
    ours: times.list,
    peer: ["field.json", times.json],
    target: 15,
  });
}

function largeJson(): Row {
  const rows = Array.from({ length: 256 }, () => new Array<number>(256).fill(0));
  const Board = resource("Board", { rows: field.json(rows) });
  const writer = (next: (old: readonly (readonly number[])[]) => readonly (readonly number[])[]): { run(): void } => {
    const write = ({ world }: Context): void => {
      world.resource(Board).rows = next(world.resource(Board).rows);
    };
    const sim = simOf({ resources: [Board], stages: { update: [write] } });
    return { run: () => sim.step() };
  };
  const { ours, whole } = race({ ours: writer((old) => old.with(9, old[9].with(9, 1))), whole: writer(() => rows) });
  return fasterThan({ work: "one cell of 256 x 256 in json: step", ours, peer: ["a new value", whole] });
}

function largeEnum(): Row {
  function spawnAndHash(size: number): { run(): unknown } {
    const options = Array.from({ length: size }, (_, index) => `option ${index}`) as [string, ...string[]];
    function run(): string {
      const Named = component("Named", { name: field.enum(...options) });
      const setup = ({ world }: Context): unknown => options.map((name) => world.spawn(Named({ name })));
      return simOf({ components: [Named], setup, stages: {} }).hash();
    }
    return { run };
  }
  const { large, small } = race({ large: spawnAndHash(20_000), small: spawnAndHash(2000) });
  return within({
    work: "20,000 enum options on as many entities",
    ours: large,
    peer: ["ten times 2,000", 10 * small],
    target: 2,
  });
}

export default function* collections(): Iterable<Row> {
  yield changedCells();
  yield* noise();
  yield bags();
  yield largeJson();
  yield largeEnum();
}
