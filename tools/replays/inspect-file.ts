/** What a replay or a save holds. The header needs no game; a replay's state at a tick is found by running it. */
import type { Game } from "../../src/core/declare/game.ts";
import { unwrap } from "../../src/core/failure.ts";
import { toPortable } from "../../src/core/portable.ts";
import type { Snapshot } from "../../src/core/snapshot/snapshot.ts";
import type { GameEvent } from "../../src/core/state/journal.ts";
import type { Outcome } from "../../src/core/state/outcome.ts";
import { low32 } from "../../src/core/xxh64.ts";
import { type Crash, firstTickOf, lastTickOf, type Replay } from "../../src/replay/replay.ts";
import { readScript } from "../../src/replay/script.ts";
import { aboutFile } from "../files/read.ts";
import { UsageError } from "../usage-error.ts";
import { readReplayOrSave } from "./read-run.ts";

export interface Header extends Pick<Replay, "game" | "tickRate" | "seed" | "level" | "config"> {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly outcome: Outcome | null;
  readonly actions?: number;
  readonly crash?: Crash | null;
  readonly finalHash?: string;
  readonly recordedOn?: string;
}

export interface Inspection {
  readonly file: string;
  readonly kind: "replay" | "save";
  readonly header: Header;
  readonly state?: Snapshot;
  readonly hash?: string;
  readonly events?: readonly GameEvent[];
  /** Set if the current code leaves the recording at or before the tick shown. */
  readonly divergedAt?: number;
}

export async function inspectFile(
  file: string,
  at: number | undefined,
  gameWithId: (id: string) => Promise<Game>,
): Promise<Inspection> {
  const { replay, save } = readReplayOrSave(file);
  const { game, tickRate, seed, level, config } = replay ?? save;
  const origin = { game, tickRate, seed, level, config };
  if (save) {
    if (at !== undefined && at !== save.tick)
      throw new UsageError(`a save holds one tick, and this one holds ${save.tick}`);
    return {
      file,
      kind: "save",
      header: { ...origin, firstTick: 0, lastTick: save.tick, outcome: save.outcome },
      state: save,
    };
  }
  const {
    actions,
    crash,
    recordedOn,
    expected: { outcome, finalHash },
  } = replay;
  const [firstTick, lastTick] = [firstTickOf(replay), lastTickOf(replay)];
  const header = { ...origin, firstTick, lastTick, outcome, actions: actions.length, crash, finalHash, recordedOn };
  if (at === undefined) return { file, kind: "replay", header };
  if (at < firstTick || at > lastTick) throw new UsageError(`--at must be from ${firstTick} to ${lastTick}, got ${at}`);
  const playable = await gameWithId(game.id);
  return { file, kind: "replay", header, ...aboutFile(file, () => stateAt(playable, replay, at)) };
}

function stateAt(game: Game, replay: Replay, at: number): Pick<Inspection, "state" | "hash" | "events" | "divergedAt"> {
  const script = unwrap(readScript(game, replay));
  const sim = script.begin();
  let divergedAt: number | undefined;
  for (let tick = script.firstTick; tick <= at; tick++) {
    if (tick > script.firstTick) script.advance(sim);
    if (low32(sim.digest()) !== replay.expected.checks[tick - script.firstTick]) divergedAt ??= tick;
  }
  if (at === script.lastTick && script.endsWithPoses) script.feed(sim);
  const events = sim.events().map((event) => ({ ...event, payload: toPortable(event.payload) }));
  return { state: sim.snapshot(), hash: sim.hash(), events, divergedAt };
}
