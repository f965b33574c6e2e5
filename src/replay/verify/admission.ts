/** All that can be held against a stranger's replay before a tick of it is played, and the form that a refusal has. */
import stringify from "fast-json-stable-stringify";
import type { Game, Json, JsonObject, Result } from "../../core/index.ts";
import { type CheckedAction, completeConfig } from "../../core/internal.ts";
import {
  attempt,
  expectArray,
  expectInteger,
  expectWithin,
  fail,
  fromPortable,
  keysToNumber,
  messageOf,
  pathTo,
  raise,
  refuse,
  show,
  TicktapeError,
  toPortable,
} from "../../values/internal.ts";
import type { Replay, TimedAction } from "../file/replay.ts";
import { type CheckedInputs, checkActions, checkSameGame, checkTimedAction } from "../playback/checked-inputs.ts";
import { migrateReplay } from "../playback/migrate-replay.ts";

export type RefusalReason =
  | "malformed"
  | "too-long"
  | "start"
  | "pose"
  | "game"
  | "version"
  | "build"
  | "tick-rate"
  | "seed"
  | "level"
  | "config"
  | "action"
  | "diverged"
  | "crashed";

/** Its code is `system-failed` if the run crashed the game, and otherwise `bad-replay`. */
export class Refusal extends TicktapeError {
  readonly reason: RefusalReason;
  /** Where the run went wrong. It is 0 if the replay as a whole is refused. */
  declare readonly tick: number;

  constructor(
    reason: RefusalReason,
    message: string,
    { tick = 0, system, cause }: Pick<TicktapeError, "tick" | "system" | "cause"> = {},
  ) {
    super(reason === "crashed" ? "system-failed" : "bad-replay", message, { tick, system, cause });
    this.reason = reason;
  }
}

/** What the server asks of a replay. */
export interface Terms {
  readonly maxTicks: number;
  readonly maxActions: number;
  readonly build: string | undefined;
  readonly seed: number;
  readonly level: string | null;
  /** With every field. */
  readonly config: JsonObject;
}

export function admit(game: Game, recorded: Replay, terms: Terms): Result<Omit<CheckedInputs, "begin">, Refusal> {
  const result = attempt(() => {
    checkForm(recorded, terms);
    expectSame("game", recorded.game.id, game.id);
    const replay = refusing("version", () => migrateReplay(game, { ...recorded, references: undefined }));
    // What tells of an old client comes first, as it explains all the rest.
    expectSame("version", replay.game.version, game.version);
    if (terms.build !== undefined) expectSame("build", replay.build ?? null, terms.build);
    refusing("tick-rate", () => checkSameGame(game, replay));
    expectSame("seed", replay.seed, terms.seed);
    expectSame("level", replay.level ?? game.levels.keys().next().value ?? null, terms.level);
    const config = refusing("config", () => completeConfig(game, fromPortable(replay.config, "config")));
    for (const name in config) expectSame("config", config[name], terms.config[name], `config.${name}`);
    for (const action of replay.actions) refusing("action", () => checkMove(game, action), action.tick);
    return { firstTick: 0, lastTick: replay.length, feed: checkActions(game, replay.actions) };
  });
  if (result.ok) return result;
  const { error } = result;
  return {
    ok: false,
    error: error instanceof Refusal ? error : new Refusal("malformed", messageOf(error), { cause: error }),
  };
}

function checkForm(replay: Replay, { maxTicks, maxActions }: Terms): void {
  expectArray(replay?.actions, "the actions of a replay, as decodeReplay gives it,");
  const { start, length, actions, expected } = replay;
  expectInteger(length, "the replay's length", 0);
  refusing("too-long", () => {
    expectWithin(length, maxTicks, "the replay's length", "ticks");
    expectWithin(actions.length, maxActions, "the replay's actions", "actions");
  });
  // A tick that has no check would agree with any state.
  if (expected?.checks?.length !== length + 1)
    refuse("the number of the replay's checks", `${length + 1}, as decodeReplay gives it`, expected?.checks?.length);
  if (start)
    raise(new Refusal("start", "the replay starts from a state of its own, which nobody need have played to reach"));
  const pose = actions.find(({ type }) => type === "pose");
  if (!pose) return;
  const { name, tick } = pose;
  raise(
    new Refusal("pose", `the replay has the pose ${show(name)} at tick ${tick}, which is no player's move`, { tick }),
  );
}

function checkMove(game: Game, action: TimedAction): void {
  const checked = checkTimedAction(game, action);
  const place = `the action at tick ${action.tick}`;
  if ("args" in checked) fail("bad-replay", `a migration has made a pose of ${place}`);
  expectFinite(checked, place);
}

function expectSame(reason: RefusalReason, theirs: Json, ours: Json, what: string = reason): void {
  if (stringify(toPortable(theirs)) === stringify(toPortable(ours))) return;
  raise(new Refusal(reason, `the replay's ${what} is ${show(theirs)}, and the server's is ${show(ours)}`));
}

function refusing<T>(reason: RefusalReason, check: () => T, tick = 0): T {
  const result = attempt(check);
  return result.ok ? result.value : raise(new Refusal(reason, messageOf(result.error), { tick, cause: result.error }));
}

/** For an action that others must trust. NaN passes a check such as `price > purse`, and an infinity soon makes one. */
export function expectFinite(action: CheckedAction, place: string): CheckedAction {
  const keys = action.type === "intent" && keysToNumber(action.payload, (number) => !Number.isFinite(number));
  return keys ? fail("bad-value", `${place}: ${keys.reduce(pathTo, action.name)} must be a finite number`) : action;
}
