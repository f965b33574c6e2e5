/** What the flight recorder adds to a tick of the crowded arena: against a frame at 60 Hz, and against the tick itself. */
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { playReplay, record, startFlightRecorder } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { unwrap } from "../../src/values/failure.ts";
import { median } from "../measure.ts";
import { figure, type Row, within } from "../row.ts";

const FRAME_US = 1e6 / 60;
const TURNS = 60;
/** Long enough to hold its share of the states that the recorder copies now and then. */
const TURN_TICKS = 600;

export default function* recording(): Iterable<Row> {
  const sim = createSim(arena, { seed: 1, config: MARATHON });
  const recorder = record(sim);
  playPolicy(sim, keyboard, TURNS * TURN_TICKS);
  const replay = recorder.finish();

  // Both play the same ticks in turns, so that load from other processes falls on them alike.
  const players = [unwrap(playReplay(arena, replay)), unwrap(playReplay(arena, replay))];
  const flight = startFlightRecorder(players[1].sim);
  const turns = Array.from({ length: TURNS }, () =>
    players.map((player) => microseconds(() => player.step(TURN_TICKS))),
  );
  const [bare, recorded] = [0, 1].map((lane) => median(turns.map((turn) => turn[lane])) / TURN_TICKS);
  if (flight.replay().expected.finalHash !== sim.hash()) throw new Error("the recorded run is not the one played");

  const added = recorded - bare;
  yield {
    ...within({ work: "recording, added to an arena frame", ours: added, peer: ["a frame at 60 Hz", FRAME_US] }),
    ratio: `${figure((100 * added) / FRAME_US)}%`,
    target: { text: "at most 10%", isMet: added <= FRAME_US / 10 },
  };
}

function microseconds(work: () => void): number {
  const startNs = Bun.nanoseconds();
  work();
  return (Bun.nanoseconds() - startNs) / 1000;
}
