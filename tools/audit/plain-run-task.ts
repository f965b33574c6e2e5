/** In a fresh process: the plain run that all others are compared with, under traps, and checked after every tick. */

import type { Game } from "../../src/core/index.ts";
import { running, whyUnsavable } from "../../src/core/internal.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { type CheckedInputs, type Trace, TracedPlayback } from "../../src/replay/internal.ts";
import { hasObserve, uncontrolledUses } from "../host/page-runs/page-facts.ts";
import { PICTURE } from "../host/page-runs/page-game.ts";
import type { AuditWaiver } from "../host/project/config.ts";
import { portableFiles } from "../host/project/portable-files.ts";
import { loadsOf } from "../host/project/sources.ts";
import { openInputs } from "../host/runner/open-inputs.ts";
import { defineTask, isPage, type LoadableSubject } from "../host/runner/task.ts";
import { shownPath } from "../host/terminal/words.ts";
import { canResume, type Experiment } from "./experiments.ts";
import { ExternalWatch } from "./external-watch.ts";
import type { AuditFinding } from "./finding.ts";
import { watchPowers } from "./power-watch.ts";
import { TrapLog } from "./trap-log.ts";
import { installTraps } from "./traps.ts";

/** Where in a run the saves are made. The uneven shares keep them off the round ticks at which games do things. */
const SAVE_POINTS = [0, 0.137, 0.389, 0.641, 0.883];

export interface PlainRunRequest {
  readonly inputs: ReplayInputs;
  readonly waivers: readonly AuditWaiver[];
}

export interface PlainRun {
  readonly trace: Trace;
  readonly loads: readonly Extract<Experiment, { kind: "load" }>[];
  readonly findings: readonly AuditFinding[];
  readonly externals: readonly string[];
  /** Whether a package worked out an inexact `**` while the game loaded. It may never reach the state. */
  readonly hasPowersAtLoad?: boolean;
  /** Why the state cannot be copied, if it cannot. */
  readonly unsavable?: string;
}

export default defineTask(import.meta.url, plainRun, ({ inputs }) => inputs.length);

async function plainRun(request: PlainRunRequest, subject: LoadableSubject): Promise<PlainRun> {
  const log = new TrapLog(request.waivers);
  if (isPage(subject.module)) return plainRunOfPage(subject, request.inputs, log);
  const removeTraps = installTraps(
    (name, kind) => log.note(name, kind),
    () => log.isWatching,
  );
  try {
    let hasPowersAtLoad = false;
    watchPowers((result, isInPackage) => {
      if (isInPackage && log.isLoading) hasPowersAtLoad = true;
      else log.note("**", "power");
      return result;
    });
    const { game, inputs } = await openInputs(subject, request.inputs);
    log.leave();
    const plain = examine(game, inputs, log);
    return {
      ...plain,
      hasPowersAtLoad,
      findings: [...(running.isPortable ? earlyLibraries(subject.module) : []), ...plain.findings],
    };
  } finally {
    removeTraps();
  }
}

/** None of a page's code runs here, so there are no traps. Its own script says what it could not control. */
async function plainRunOfPage(subject: LoadableSubject, given: ReplayInputs, log: TrapLog): Promise<PlainRun> {
  const { game, inputs } = await openInputs(subject, given);
  const plain = examine(game, inputs, log);
  const isMeantToBeStill = (found: AuditFinding): boolean =>
    hasObserve(game) && found.kind === "constant-external" && found.name === PICTURE;
  const uses = uncontrolledUses().map((use): AuditFinding => ({ kind: "uncontrolled", ...use }));
  return { ...plain, findings: [...plain.findings.filter((found) => !isMeantToBeStill(found)), ...uses] };
}

/**
 * The libraries that a game imports before `ticktape/portable`. They are read from the source: a game's process has
 * ticktape's modules ready before any other runs, which hides an order that a page or a test would have.
 */
function earlyLibraries(module: string): AuditFinding[] {
  return [...portableFiles([module], loadsOf)].flatMap(([path, file]) =>
    file.earlyLibraries.map(
      (name): AuditFinding => ({ kind: "before-portable", tick: 0, name, file: shownPath(path) }),
    ),
  );
}

function examine(game: Game, inputs: CheckedInputs, log: TrapLog): PlainRun {
  const { firstTick, lastTick } = inputs;
  const saveTicks = SAVE_POINTS.map((share) => firstTick + Math.floor(share * (lastTick - firstTick)));
  const loads: PlainRun["loads"][number][] = [];
  const watch = new ExternalWatch();
  let unsavable = whyUnsavable(game);
  const run = new TracedPlayback(inputs, {
    onTick: (at) => watch.see(at),
    probes: [log],
    health: "exact",
  });
  for (const tick of new Set(saveTicks)) {
    if (unsavable || !canResume(run.playTo(tick))) break;
    log.leave();
    if (watch.canSave(run.sim)) loads.push({ kind: "load", tick, save: JSON.stringify(run.sim.snapshot()) });
    else unsavable = "the state could not be saved";
  }
  const { trace, faults } = run.playTo();
  log.leave();
  run.dispose();
  const findings = watch.findings(faults, trace);
  const externals = game.externals.map(({ name }) => name);
  return { trace, loads, findings: [...log.findings, ...findings], externals, unsavable };
}
