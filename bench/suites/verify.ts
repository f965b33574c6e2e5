/** Ten minutes of keyboard play in a crowded arena: how fast it verifies, in how much memory, from how large a file. */
import { heapStats } from "bun:jsc";
import { type Context, createSim, type Game } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { decodeReplay, encodeReplay, makeFixture, type Replay, record, verifyReplay } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { historyInSteps } from "../../src/replay/internal.ts";
import { allSteps, unwrap } from "../../src/values/internal.ts";
import { median } from "../measure.ts";
import { fasterThan, type Row, within } from "../row.ts";

const SECONDS = 600;
const TICKS = SECONDS * arena.tickRate;

function recordRun(): Replay {
  const sim = createSim(arena, { seed: 1, config: MARATHON });
  const recorder = record(sim);
  playPolicy(sim, keyboard, TICKS);
  return recorder.finish();
}

/** Returns the seconds that reading and verifying took. */
function verifyFile(game: Game, text: string): number {
  const startNs = Bun.nanoseconds();
  const replay = decodeReplay(text);
  if (!replay.ok) throw replay.error;
  const result = verifyReplay(game, replay.value);
  if (!result.ok || result.ticks !== TICKS) throw new Error(`the run did not verify for ${TICKS} ticks`);
  return (Bun.nanoseconds() - startNs) / 1e9;
}

/** The live heap at the end of each minute, read by one more system, which changes no state. */
function heapKbByMinute(text: string): number[] {
  const heapKb: number[] = [];
  function run({ time }: Context): void {
    if (time.tick % 3600 !== 0) return;
    Bun.gc(true);
    heapKb.push(heapStats().heapSize / 1000);
  }
  verifyFile({ ...arena, schedule: [...arena.schedule, { name: "weigh", run }] }, text);
  return heapKb;
}

/** One that is written in nearly every tick. Returns the seconds that reading the file and finding its writes took. */
function historyOfField(text: string): number {
  const startNs = Bun.nanoseconds();
  const request = { subjects: [{ path: "Position.x", entity: 1 }], keep: { first: 20, last: 20 } };
  const { total } = allSteps(historyInSteps(arena, unwrap(decodeReplay(text)), request));
  if (total < TICKS / 4) throw new Error(`the field was written only ${total} times`);
  return (Bun.nanoseconds() - startNs) / 1e9;
}

export default function* verify(): Iterable<Row> {
  const replay = recordRun();
  const text = encodeReplay(makeFixture(arena, replay));
  const plainText = encodeReplay(replay);
  // In turns, so that a busy moment slows both.
  const rounds = [1, 2, 3].map(() => [verifyFile(arena, text), verifyFile(arena, plainText), historyOfField(text)]);
  const [ours, plain, history] = [0, 1, 2].map((side) => median(rounds.map((round) => round[side])));
  const work = "verify ten minutes of the arena";
  yield fasterThan({ work, ours, peer: ["real time", SECONDS], unit: "s", target: 300 });
  yield within({ work: "the same, with fingerprints", ours, peer: ["without", plain], unit: "s", target: 1.15 });
  yield within({ work: "the history of one field in it", ours: history, peer: ["verify", ours], unit: "s", target: 2 });

  const fileKb = Buffer.byteLength(text) / 1000;
  yield within({ work: "its file", ours: fileKb, peer: ["budget", 500], unit: "KB", target: 1 });

  // The crowd and the journal take the first minutes to fill, so the second half shows what ticks alone add.
  const heapKb = heapKbByMinute(text);
  const growthKb = Math.max(0, heapKb[9] - heapKb[4]);
  yield within({
    work: "its heap growth, minute 5 to 10",
    ours: growthKb,
    peer: ["file", fileKb],
    unit: "KB",
    target: 1,
  });
}
