/** In a game's process: lets a fixture's policy play its run anew. A file may come from anyone, so its word is checked. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Game } from "../../src/core/index.ts";
import { type Replay, type ReplayInputs, record } from "../../src/replay/index.ts";
import { checkInputs } from "../../src/replay/internal.ts";
import { attempt, fail, messageOf, unlessThrows, unwrap } from "../../src/values/internal.ts";
import { isBuiltIn, isOfProject, type NamedPolicy, settingsOf } from "../host/policies/named-policy.ts";
import { playNamed } from "../host/policies/play-named.ts";
import { messageWithPlace } from "../host/terminal/stack.ts";

/** The policy may have this share of the time, and the search gets the rest. */
const SHARE_OF_TIME = 0.5;
/** A run to an ending may take this many times as long as it did, and a minute more. */
const MOST_TIMES_AS_LONG = 3;

export interface PlayedAgain {
  readonly inputs?: ReplayInputs;
  /** Why there are none, as words that follow the policy's name. */
  readonly problem?: string;
}

/** Gives nothing if there is no policy but the search itself. `start` has the run's beginning, in today's terms. */
export async function playAgainBy(
  game: Game,
  { replay, typed, root }: { readonly replay: Replay; readonly typed?: NamedPolicy; readonly root: string },
  start: ReplayInputs,
  spent: () => number,
): Promise<PlayedAgain | undefined> {
  const { length, expected } = replay;
  const policy = typed ?? replay.policy;
  const problem = policy && !typed ? whyNotToRun(policy, root) : undefined;
  if (problem) return { problem };
  if (!policy || policy.name === "explore") return undefined;
  const isLate = (): boolean => spent() > SHARE_OF_TIME;
  const timer = { enter: (): unknown => isLate() && fail("bad-call", "the time is up") };
  const sim = unwrap(checkInputs({ ...game, probes: [...game.probes, timer] }, start)).begin();
  try {
    const recorder = record(sim);
    await playNamed(sim, policy, root, expected.outcome ? MOST_TIMES_AS_LONG * length + 60 * game.tickRate : length);
    const { actions, length: played, crash } = recorder.finish();
    return isLate() ? { problem: "ran out of time" } : { inputs: { ...start, actions, length: played, crash } };
  } catch (error) {
    if (typed && !isLate()) throw error;
    return { problem: isLate() ? "ran out of time" : `could not play: ${messageWithPlace(error)}` };
  } finally {
    sim.dispose();
  }
}

/** To import a file is to run it, so a module must be the project's own, and look like a policy. */
function whyNotToRun(policy: NamedPolicy, root: string): string | undefined {
  const settings = attempt(() => settingsOf(policy));
  if (!settings.ok) return `was not run: ${messageOf(settings.error)}`;
  if (isBuiltIn(policy.name)) return undefined;
  const file = resolve(root, policy.name);
  if (!isOfProject(policy, root)) return "was not run, as it is outside the project";
  if (!existsSync(file)) return "is gone";
  const exported = unlessThrows(() => new Bun.Transpiler({ loader: "ts" }).scan(readFileSync(file)).exports);
  return exported?.includes("default") ? undefined : "was not run, as it has no default export";
}
