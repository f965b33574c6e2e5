/** What playing online costs a player of the arena: the work of a rollback, and how input feels with a 150 ms round trip. */
import { type ActionOf, createRng, createSim, type ReadonlySim, type Rng, type Sim } from "ticktape";
import { createTestNetwork } from "ticktape/testing";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { internalsOf } from "../../src/core/internal.ts";
import { Prediction } from "../../src/net/internal.ts";
import { race } from "../measure.ts";
import { figure, type Row, within } from "../row.ts";

const TICKS = 8;
const MOMENTS = 8;
const CONFIG = { ...MARATHON, players: 2 };
/** No keyboard gives it, so it is never what was guessed. */
const SURPRISE = { type: "axis", name: "moveX", value: 0.5, player: 1 } as const;

function inputFor({ world }: ReadonlySim<typeof arena>, rng: Rng): ActionOf<typeof arena>[] {
  return keyboard({ world, rng } as Parameters<typeof keyboard>[0]) as ActionOf<typeof arena>[];
}

/** The confirmed sim stays where it is, so the same eight ticks are undone and run again each time. */
function raceFrom(played: Sim<typeof arena>): Record<"ours" | "bare", number> {
  const [confirmed, bare] = [internalsOf(played.fork()), played.fork()];
  const prediction = new Prediction(confirmed);
  const end = played.tick + TICKS;
  prediction.runTo(end, []);
  confirmed.act(SURPRISE);
  bare.act(SURPRISE);
  const start = bare.checkpoint();
  let runs = 0;
  const us = race({
    ours: {
      run() {
        runs++;
        prediction.confirm();
        prediction.runTo(end, []);
      },
    },
    bare: { prepare: () => bare.rewind(start), run: () => bare.step(TICKS) },
  });
  if (prediction.rollbacks !== runs || prediction.sim.hash() !== bare.hash())
    throw new Error("the prediction did not roll back to what the bare ticks give");
  return us;
}

/** The mean of several moments in the first minute of play. */
function rollingBack(name: string, horde: number): Row {
  const played = createSim(arena, { seed: 1, config: { ...CONFIG, horde } });
  const rng = createRng(1);
  let [ours, bare] = [0, 0];
  for (let moment = 0; moment < MOMENTS; moment++) {
    for (let tick = 0; tick < 450; tick++) {
      for (const action of inputFor(played, rng)) played.act(action);
      played.step();
    }
    const us = raceFrom(played);
    ours += us.ours / MOMENTS;
    bare += us.bare / MOMENTS;
  }
  return within({ work: `roll back ${TICKS} ticks, ${name}`, ours, peer: [`${TICKS} bare ticks`, bare], target: 1.3 });
}

/** Two minutes of play, in made-up time. Each side has its own round trip to the relay. */
function* playing(name: string, roundTripsMs: readonly number[]): Iterable<Row> {
  const network = createTestNetwork({ jitterMs: 10 });
  const clients = roundTripsMs.map((ms) => {
    const client = network.join(arena, { seed: 1, config: CONFIG });
    client.conditions.delayMs = ms / 2 - 5;
    return client;
  });
  network.run(3000);
  const rng = createRng(1);
  /** For each change of direction: the frames that were drawn up to the first that had it. */
  const waits: number[] = [];
  const sides = clients.map(({ match }) => ({ match, value: 0, frames: 0 }));
  network.run(120_000, () => {
    for (const side of sides) {
      const { match } = side;
      if (side.frames > 0) {
        const held = internalsOf(match.sim).controls.held();
        const own = held.find(({ name, player }) => name === "moveX" && player === match.player);
        if (own?.type === "axis" && own.value === side.value) {
          waits.push(side.frames);
          side.frames = 0;
        } else side.frames++;
      } else if (rng.chance(0.1)) {
        [side.value, side.frames] = [side.value === 1 ? -1 : 1, 1];
        match.act({ type: "axis", name: "moveX", value: side.value });
      }
    }
  });
  const mean = waits.reduce((sum, frames) => sum + frames) / waits.length;
  const worst = Math.max(...waits);
  yield {
    ...within({ work: `own input shows, ${name}`, ours: mean, peer: ["a local game", 1], unit: "frames" }),
    ours: `${figure(mean)}, at most ${worst}`,
    target: { text: "the next frame", isMet: worst === 1 },
  };
  const [fewer, more] = sides.map(({ match }) => match.rollbacks).sort((a, b) => a - b);
  yield within({ work: `rollbacks, ${name}`, ours: more, peer: ["the other side", fewer], unit: "times", target: 1.2 });
}

export default function* rollback(): Iterable<Row> {
  yield rollingBack("arena", 1);
  yield rollingBack("crowded arena", MARATHON.horde);
  yield* playing("150 ms round trips", [150, 150]);
  yield* playing("150 ms against 20 ms", [150, 20]);
}
