/** What a session plays: a sim of its own, or a match. */
import { createFrameDriver, createSim, type Frame, type FrameDriver, type Game } from "../../core/index.ts";
import { disposingOnFailure, internalsOf, type Simulation } from "../../core/internal.ts";
import type { Client } from "../../net/internal.ts";
import { type FlightRecorder, startFlightRecorder } from "../../replay/index.ts";
import { systemFailureOf } from "../../replay/internal.ts";
import { attempt, fail, raise, refuse } from "../../values/internal.ts";
import { pageBuild } from "./net/page-build.ts";
import type { MatchMountOptions, MountOptions } from "./session-api.ts";

export interface Run {
  /** The one that is drawn, and takes input. */
  readonly sim: Simulation;
  /** The one that is recorded and saved, and whose crash is the game's. */
  readonly confirmed: Simulation;
  readonly match?: Client;
  readonly replay: FlightRecorder["replay"];
  /** Ticks run inside `guarded`, each after `sample`. A system's failure is told to observers, and not thrown. */
  drive(sample: () => void, guarded: (work: () => void) => void): FrameDriver;
  dispose(): void;
}

export function startRun(game: Game, options: MountOptions | MatchMountOptions): Run {
  return "match" in options ? matchRun(game, options.match as Client) : localRun(game, options);
}

function localRun(game: Game, { seed, level, config, build = pageBuild(), paused }: MountOptions): Run {
  const sim = internalsOf(createSim(game, { seed, level, config }));
  // It observes first, so that it has the tick even if the renderer throws on hearing of it.
  const recorder = disposingOnFailure(sim, () => startFlightRecorder(sim, { recordedOn: navigator.userAgent, build }));
  return {
    sim,
    confirmed: sim,
    replay: (range) => recorder.replay(range),
    drive(sample, guarded) {
      function step(): void {
        sample();
        systemFailureOf(() => sim.step());
      }
      const driver = createFrameDriver({ sim, clock: () => performance.now(), step: () => guarded(step) });
      if (paused) driver.pause();
      return driver;
    },
    dispose() {
      recorder.stop();
      sim.dispose();
    },
  };
}

function matchRun(game: Game, match: Client): Run {
  const play = match?.play;
  if (play?.sim.game !== game) refuse("match", "what joinRoom settles with, for this same game", match);
  if (match.hasLeft) fail("bad-call", "the match has been left, as unmounting a session does; join again");
  const refusePace = (): never =>
    fail("bad-call", "a match goes on at the relay's pace: it cannot be paused, stepped or sped up");
  const life = new AbortController();
  return {
    sim: play.sim,
    confirmed: play.run.sim,
    match,
    replay: (range) => match.replay(range),
    drive(sample, guarded) {
      play.onInputDue = sample;
      // A hidden tab has no next frame in which to say that its keys are let go. The devices have heard of it first.
      document.addEventListener("visibilitychange", () => play.sendInputNow(), { signal: life.signal });
      return {
        paused: false,
        get speed() {
          return 1;
        },
        set speed(_) {
          refusePace();
        },
        frame() {
          let frame: Frame = { ticks: 0, alpha: 1, delta: 0 };
          guarded(() => {
            const updated = attempt(() => match.update());
            if (updated.ok) frame = updated.value;
            else if (updated.error !== play.run.sim.crash && updated.error !== match.error) raise(updated.error);
          });
          return frame;
        },
        pause: refusePace,
        resume() {},
        stepOnce: refusePace,
      };
    },
    dispose() {
      life.abort();
      match.leave();
    },
  };
}
