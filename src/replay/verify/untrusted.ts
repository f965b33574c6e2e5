/**
 * Plays a stranger's replay from the server's own start, with only such actions as a player could have given. It returns
 * a state only if the file shows that the player reached it too.
 */
import type { Game, ReadonlySim, Result, SimOptions } from "../../core/index.ts";
import {
  checkSnapshot,
  checkStart,
  diffSnapshots,
  disposingOnFailure,
  expectGame,
  migrate,
  readOnly,
  type SimReader,
  startSimulation,
} from "../../core/internal.ts";
import { expectInteger, expectObject, expectText, unlessThrows } from "../../values/internal.ts";
import { unpackKeyframe } from "../file/keyframe.ts";
import { MAX_REPLAY_TICKS, type Replay } from "../file/replay.ts";
import { ComparedPlayback } from "../playback/compare.ts";
import { recordedTrace } from "../playback/trace.ts";
import { admit, Refusal } from "./admission.ts";

const ACTIONS_PER_TICK = 16;
const LEAST_ACTIONS = 1000;
/** How much larger than the server's a player's last state may be before it is migrated. A larger one is not unpacked. */
const [STATE_FACTOR, STATE_SLACK_BYTES] = [8, 64 * 1024];

export interface UntrustedOptions<G extends Game = Game> extends SimOptions<G> {
  /** A longer replay is refused unplayed. */
  readonly maxTicks: number;
  /** So is one with more actions. Default: 16 for each of `maxTicks`, and at least 1,000. */
  readonly maxActions?: number;
  /** So is one that another build recorded, or that names none. Default: any build may have. */
  readonly build?: string;
}

/** Where the run ended. A game with externals must dispose of it. */
export type FinalSim<G extends Game = Game> = ReadonlySim<G> & { dispose(): void };

/** Whatever is wrong with the replay comes back as a `Refusal`. Bad options throw. */
export function replayUntrusted<G extends Game>(
  game: G,
  replay: Replay,
  options: UntrustedOptions<G>,
): Result<FinalSim<G>, Refusal> {
  expectGame(game);
  const keys = ["seed", "level", "config", "maxTicks", "maxActions", "build"];
  expectObject(options, "the options of replayUntrusted", keys);
  const { maxTicks, maxActions = Math.max(ACTIONS_PER_TICK * maxTicks, LEAST_ACTIONS), build, ...start } = options;
  expectInteger(maxTicks, "maxTicks", 0, MAX_REPLAY_TICKS);
  expectInteger(maxActions, "maxActions", 0);
  if (build !== undefined) expectText(build, "build");
  const inputs = admit(game, replay, { maxTicks, maxActions, build, ...checkStart(game, start) });
  if (!inputs.ok) return inputs;

  const sim = startSimulation(game, start);
  const error = disposingOnFailure(sim, () =>
    playOrRefuse(new ComparedPlayback({ ...inputs.value, begin: () => sim }, recordedTrace(replay)), replay),
  );
  if (!error) return { ok: true, value: readOnly(sim, { dispose: () => sim.dispose() }) as FinalSim<G> };
  sim.dispose();
  return { ok: false, error };
}

function playOrRefuse(run: ComparedPlayback, replay: Replay): Refusal | undefined {
  const [recorded, today] = [replay.game.version, run.sim.game.version];
  // A migration moves the checks even of a run that plays the same, so such a run is judged by where it ends.
  const isMigrated = recorded !== today;
  while (!run.done && (isMigrated || run.divergedAt === undefined)) run.step();
  const { divergedAt: tick, error } = run;
  if (tick === undefined) return error && new Refusal("crashed", error.message, error);
  if (!isMigrated) {
    const message = `the run is not the recorded one from tick ${tick} on: it was played under other rules, or edited`;
    return new Refusal("diverged", message, { tick });
  }
  if (!error && endsAsRecorded(run.sim, replay)) return undefined;
  const message = `the replay is of version ${recorded}, and does not end as recorded under version ${today}; its checks differ from tick ${tick} on`;
  return new Refusal("version", message, { tick, cause: error });
}

/** Whether the player's last state, migrated as a save is, is the sim's. */
function endsAsRecorded(sim: SimReader, { game: { version }, expected }: Replay): boolean {
  const reached = sim.reader.snapshot();
  const isSame = unlessThrows(() => {
    const last = expected.keyframes[expected.keyframes.length - 1];
    const bytes = [last, ...Object.values(last.shared ?? {})].reduce((sum, piece) => sum + piece.bytes, 0);
    if (bytes > STATE_FACTOR * JSON.stringify(reached).length + STATE_SLACK_BYTES) return false;
    const seen = unpackKeyframe(last);
    return diffSnapshots(checkSnapshot(migrate(sim.game, { ...seen }, version)), reached).length === 0;
  });
  return isSame === true;
}
