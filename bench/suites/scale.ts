/** Each job at its usual size and at ten times that, in a process of its own, so that the peak memory is the job's. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import {
  action,
  component,
  createSim,
  defineGame,
  external,
  field,
  type Game,
  resource,
  type Sim,
  type System,
} from "ticktape";
import { playPolicy } from "ticktape/bots";
import { decodeReplay, decodeSave, encodeReplay, encodeSave, makeFixture, record, verifyReplay } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { unwrap } from "../../src/values/failure.ts";
import { type Row, within } from "../row.ts";
import { tidyScene } from "../scene.ts";

const ROOT = resolve(import.meta.dir, "../..");
const FACTOR = 10;
/** Ten times the job may cost half as much again, as the larger one outgrows the caches. */
const TARGET = 1.5 * FACTOR;
const WORLD_TICKS = 300;

interface Job {
  readonly name: string;
  readonly size: number;
  readonly unit: string;
  /** How much more memory ten times the size may take. Default: ten times. */
  readonly memoryTarget?: number;
  /** Off the clock. It returns the work, which may leave a file for the next job. */
  prepare(size: number, file: string): () => unknown;
}

function recordTo(file: string, sim: Sim, play: () => void): void {
  const recorder = record(sim);
  play();
  writeFileSync(file, encodeReplay(recorder.finish()));
}

function verifyFrom(file: string, game: Game, ticks: number): void {
  const result = verifyReplay(game, unwrap(decodeReplay(readFileSync(file, "utf8"))));
  if (!result.ok || result.ticks !== ticks) throw new Error(`${file} did not verify for ${ticks} ticks`);
}

function worldJob(name: string, work: (sim: Sim, file: string) => unknown): Job {
  const prepare: Job["prepare"] = (size, file) => {
    const sim = tidyScene(size);
    return () => work(sim, file);
  };
  return { name, size: 10_000, unit: "entities", prepare };
}

/** Each entity has one component of many. Whatever is made stays alive, so the peak is that of it all. */
const MANY_TYPES: Job = {
  name: "30,000 entities",
  size: 30,
  unit: "types",
  memoryTarget: 1.5,
  prepare: (size) => () => {
    const fields = { a: field.f64, b: field.f64, c: field.f64, d: field.f64 };
    const components = Array.from({ length: size }, (_, index) => component(`Type${index}`, fields));
    const setup: System = ({ world }) => {
      for (let index = 0; index < 30_000; index++) world.spawn(components[index % size]({ a: index }));
    };
    const visitAll: System = ({ world }) => {
      for (const type of components) world.each([type], (view) => void view.a++);
    };
    const game = defineGame({ id: "types", components, setup, stages: { update: [visitAll] } });
    const sim = createSim(game, { seed: 1 });
    const checkpoint = sim.checkpoint();
    const sims = [sim, sim.fork(), unwrap(decodeSave(game, encodeSave(sim)))];
    for (const each of sims) each.step();
    sim.rewind(checkpoint);
    return sims;
  },
};

const Order = field.record({ cost: field.i32 });
const Orders = resource("Orders", { queue: field.list(Order), byTick: field.map(field.i32, Order) });

/** All in one tick. Each item is looked at, so that it has a view which must follow it. */
function collectionJob(name: string, work: (context: Parameters<System>[0], size: number) => void): Job {
  const prepare: Job["prepare"] = (size) => {
    const update: System[] = [(context) => work(context, size)];
    const sim = createSim(defineGame({ id: "orders", resources: [Orders], stages: { update } }), { seed: 1 });
    return () => sim.step();
  };
  return { name, size: 10_000, unit: "items", prepare };
}

const COLLECTIONS: readonly Job[] = [
  collectionJob("drain a list with shift", ({ world }, size) => {
    const { queue } = world.resource(Orders);
    for (let cost = 0; cost < size; cost++) queue.push({ cost });
    for (const order of queue) order.cost++;
    while (queue.length > 0) queue.shift();
  }),
  collectionJob("splice at a list's front", ({ world }, size) => {
    const { queue } = world.resource(Orders);
    for (let cost = 0; cost < size; cost++) {
      queue.splice(0, 0, { cost });
      queue.at(0);
    }
    while (queue.length > 1) queue.splice(1, 2);
  }),
  collectionJob("drain a map by its first key", ({ world }, size) => {
    const { byTick } = world.resource(Orders);
    for (let tick = size; tick > 0; tick--) byTick.set(tick, {});
    for (const order of byTick.values()) order.cost++;
    while (byTick.size > 0) byTick.delete(byTick.keys().next().value);
  }),
];

/** One intent a tick names the entity of the tick before. */
function moles(key: string): Game {
  const Mole = component("Mole", { [key]: field.i32 });
  const Hit = action.intent("hit", { target: field.entity });
  const whack: System = ({ world, input, time }) => {
    for (const { target } of input.intents(Hit)) world.despawn(target);
    world.spawn(Mole({ [key]: time.tick }));
  };
  return defineGame({ id: "moles", components: [Mole], actions: [Hit], stages: { update: [whack] } });
}

const FIXTURES: readonly Job[] = [
  {
    name: "a verdict after a rename",
    size: 3000,
    unit: "intents that name entities",
    prepare(size) {
      const sim = createSim(moles("depth"), { seed: 1 });
      const recorder = record(sim);
      for (let target = 1; target <= size; target++) {
        sim.step();
        sim.act({ type: "intent", name: "hit", payload: { target } });
      }
      const fixture = makeFixture(sim.game, recorder.finish());
      return () => verifyReplay(moles("height"), fixture);
    },
  },
  {
    name: "a fixture of an external keyed by id",
    size: 2000,
    unit: "ids",
    prepare(size) {
      const Units = external("Units", { create: (): Record<string, number> => ({}), observe: (units) => units });
      const replace: System = ({ world, time }) => {
        world.external(Units)[`unit${time.tick}`] = time.tick;
        delete world.external(Units)[`unit${time.tick - 10}`];
      };
      const sim = createSim(defineGame({ id: "ids", externals: [Units], stages: { update: [replace] } }), { seed: 1 });
      const recorder = record(sim);
      sim.step(size);
      const replay = recorder.finish();
      return () => makeFixture(sim.game, replay);
    },
  },
];

const JOBS: readonly Job[] = [
  MANY_TYPES,
  ...COLLECTIONS,
  ...FIXTURES,
  worldJob("save", (sim, file) => writeFileSync(file, encodeSave(sim))),
  worldJob("load", (sim, file) => unwrap(decodeSave(sim.game, readFileSync(file, "utf8")))),
  worldJob("record", (sim, file) => recordTo(file, sim, () => sim.step(WORLD_TICKS))),
  worldJob("verify", (sim, file) => verifyFrom(file, sim.game, WORLD_TICKS)),
  {
    name: "record",
    size: 10,
    unit: "minutes",
    prepare(minutes, file) {
      const sim = createSim(arena, { seed: 1, config: MARATHON });
      return () => recordTo(file, sim as unknown as Sim, () => playPolicy(sim, keyboard, minutes * 3600));
    },
  },
  {
    name: "verify",
    size: 10,
    unit: "minutes",
    prepare: (minutes, file) => () => verifyFrom(file, arena, minutes * 3600),
  },
];

interface Cost {
  readonly ms: number;
  readonly peakMb: number;
}

/** Processor time, which a busy machine distorts less: the job's own figure if `isSelfTimed`, or else the whole process's. */
function costOf(args: readonly string[], isSelfTimed: boolean): Cost {
  const child = Bun.spawnSync([process.execPath, ...args], { cwd: ROOT, stderr: "inherit" });
  if (!child.success) throw new Error(`failed: ${args.join(" ")}`);
  const { cpuTime, maxRSS } = child.resourceUsage;
  return { ms: Number(isSelfTimed ? child.stdout.toString() : cpuTime.total) / 1000, peakMb: maxRSS / 2 ** 20 };
}

function* rowsOf(job: Omit<Job, "prepare">, measure: (size: number) => Cost): Iterable<Row> {
  const { name, size, unit, memoryTarget: target = FACTOR } = job;
  const [usual, large] = [size, FACTOR * size].map(measure);
  const [peer, work] = [size, FACTOR * size].map((count) => `${count.toLocaleString("en-US")} ${unit}`);
  yield within({ work: `${name}, ${work}`, ours: large.ms, peer: [peer, usual.ms], unit: "ms", target: TARGET });
  yield within({ work: "its peak memory", ours: large.peakMb, peer: [peer, usual.peakMb], unit: "MB", target });
}

export default function* scale(): Iterable<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ticktape-scale-"));
  try {
    for (const [index, job] of JOBS.entries()) {
      yield* rowsOf(job, (size) => costOf([import.meta.path, `${index}`, `${size}`, join(folder, `${size}`)], true));
    }
    const fixture = readFileSync(join(ROOT, "fixtures/replays/coins-win.replay.json"));
    // The jobs' saves would count as fixtures too.
    const fixtures = mkdtempSync(join(folder, "fixtures-"));
    yield* rowsOf({ name: "verify", size: 50, unit: "fixtures" }, (count) => {
      for (let index = 0; index < count; index++) writeFileSync(join(fixtures, `${index}.replay.json`), fixture);
      return costOf([join(ROOT, "tools/cli/main.ts"), "verify", "--jobs", "1", fixtures], false);
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (import.meta.main) {
  const [index, size, file] = process.argv.slice(2);
  const work = JOBS[Number(index)].prepare(Number(size), file);
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  process.stdout.write(String(user + system));
}
