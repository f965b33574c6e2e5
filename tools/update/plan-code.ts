/** A fixture's claims about code, as they are written today. The replay of a mended crash gains its own. */
import type { Replay } from "../../src/replay/index.ts";
import { parseClaim } from "../../src/replay/internal.ts";
import type { OpenOptions } from "../host/project/games.ts";
import { History } from "../host/revisions/history.ts";
import { Checkouts } from "../host/revisions/revision-copy.ts";
import type { GameLocation } from "../host/revisions/side.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { RunResult } from "../host/verify/verify-file.ts";
import { findCode } from "../host/ways/code-claim.ts";
import type { Watched } from "../host/ways/watch-ways.ts";
import crashTask, { type CrashCode, type CrashReply } from "./crash-task.ts";

/** `revision` is the one that it was found in, if not the working tree. */
type FoundCrashCode = (CrashCode & { readonly revision?: string }) | { readonly kind: "nothing-rare" | "unknown" };

export interface CodeClaim {
  readonly was: string;
  readonly now: string;
  /** Whether more than the number of its line differs. */
  readonly isEdited: boolean;
  /** Why it cannot be found. */
  readonly problem?: string;
}

export interface CodePlan {
  readonly claims: readonly CodeClaim[];
  /** Set if the file has a crash, and had no claim about code. */
  readonly crash?: FoundCrashCode;
}

export async function planCode(
  replay: Replay,
  before: RunResult,
  now: GameLocation,
  options: OpenOptions,
): Promise<{ code: CodePlan; watched: Watched[] }> {
  const stated = replay.proves?.filter((claim) => parseClaim(claim).kind === "code") ?? [];
  const crash = stated.length === 0 ? await findCrashCode(replay, before, now, options) : undefined;
  const withoutLine = (claim: string): string => claim.replace(/:\d+/, "");
  const watched: Watched[] = [];
  const claims = (crash && "claims" in crash ? crash.claims : stated).map((was) => {
    const { claim = was, way, problem } = findCode(was, now);
    if (way) watched.push({ claim, way });
    return { was, now: claim, isEdited: withoutLine(claim) !== withoutLine(was), problem };
  });
  return { code: { claims, crash }, watched };
}

/** From today's code if that plays the replay, or else from git, where a mended revision knows more than one that crashes. */
async function findCrashCode(
  replay: Replay,
  { file, divergence, playsTheSame }: RunResult,
  now: GameLocation,
  options: OpenOptions,
): Promise<FoundCrashCode> {
  const quiet = { ...options, runner: options.runner.quietly };
  async function ask(game: GameLocation, playsTheSame?: boolean): Promise<CrashReply | undefined> {
    return (await quiet.runner.call(crashTask, game, { replay, root: game.root, playsTheSame })).value;
  }
  if (!divergence || playsTheSame) {
    const reply = await ask(now, true);
    return typeof reply === "object" ? reply : { kind: reply === "nothing-rare" ? reply : "unknown" };
  }

  let best: FoundCrashCode = { kind: "unknown" };
  using checkouts = new Checkouts();
  try {
    const history = new History(now);
    for (const revision of history.candidatesFor(file, replay.build)) {
      const copy = checkouts.of(history, revision);
      const reply = await copy.withGame(replay.game.id, now, quiet, ask).catch(passOver);
      if (reply === "nothing-rare" && best.kind === "unknown") best = { kind: reply };
      if (typeof reply !== "object") continue;
      best = { ...reply, revision: copy.name };
      if (reply.kind !== "throw") break;
    }
  } catch (error) {
    passOver(error);
  }
  return best;
}

/** There may be no repository, and a revision may have no such game. */
function passOver(error: unknown): undefined {
  if (!(error instanceof UsageError)) throw error;
}
