/** In a fresh process: finds how some inputs fail, shrinks them until the deadline, and gives the text of their replay. */

import { findFault, type Shrunk, shrink } from "../../../src/bots/internal.ts";
import { encodeReplay, type ReplayInputs } from "../../../src/replay/index.ts";
import { rerunReplay, withSameEntities } from "../../../src/replay/internal.ts";
import { fixtureOf, uncontrolledUses } from "../page-runs/page-facts.ts";
import { withBuild } from "../project/build.ts";
import { defineTask } from "../runner/task.ts";
import type { UncontrolledUse } from "../terminal/page-lines.ts";
import { signatureOf } from "./signature.ts";

export interface ShrinkRequest {
  readonly inputs: ReplayInputs;
  /** As `Date.now()` counts. With one that has passed, the inputs are only cut off where they fail. */
  readonly deadline: number;
  /** How many it may play. Unlike the deadline, this limit gives the same result on any machine. */
  readonly ticks?: number;
  /** The commit that the game was read out of, if it was. Git cannot tell that from the copy. */
  readonly build?: string;
}

export interface ShrinkReply extends Shrunk {
  /** Absent if `setup` throws. */
  readonly text?: string;
  /** Set if a page has any. */
  readonly uncontrolled?: readonly UncontrolledUse[];
}

export default defineTask(
  import.meta.url,
  async (request: ShrinkRequest, { module, load }): Promise<ShrinkReply | undefined> => {
    const { deadline, build } = request;
    let ticksLeft = request.ticks ?? Number.POSITIVE_INFINITY;
    const game = await load();
    const inputs = withSameEntities(game, request.inputs);
    // A replay of a crash is about that crash, even if a NaN or a broken invariant comes first.
    const crash = inputs.crash ? findFault(game, inputs, { crashesOnly: true }) : undefined;
    const run = crash ?? findFault(game, inputs);
    if (!run) return undefined;
    const crashesOnly = run.fault.kind === "crash";
    const isOutOfTime = (): boolean => ticksLeft-- <= 0 || Date.now() > deadline;
    const shrunk = shrink(game, run, { crashesOnly, signatureOf, isOutOfTime });
    const { replay } = rerunReplay(game, shrunk.inputs);
    const fixture = replay && fixtureOf(game, replay);
    const text = fixture && encodeReplay(build ? { ...fixture, build } : withBuild(fixture, module));
    const uncontrolled = uncontrolledUses();
    return { ...shrunk, text, ...(uncontrolled.length > 0 && { uncontrolled }) };
  },
  // Shrinking plays the run many times over.
  ({ inputs, deadline }) => (deadline === 0 ? inputs.length : inputs.length ** 2),
);
