/**
 * In a fresh process, after a mismatch that points to state outside the world: the lines that change what modules
 * or derived values hold, and those that rely on which `json` values are one object.
 */

import { isDeepStrictEqual } from "node:util";
import { DerivedValues, type Simulation, startSimulation } from "../../src/core/internal.ts";
import { Playback } from "../../src/replay/internal.ts";
import { attempt, show } from "../../src/values/internal.ts";
import { packageOf } from "../host/project/sources.ts";
import { openInputs } from "../host/runner/open-inputs.ts";
import { defineTask } from "../host/runner/task.ts";
import type { AuditFinding, HiddenInput } from "./finding.ts";
import { playOtherStarts } from "./other-starts.ts";
import type { PlainRunRequest } from "./plain-run-task.ts";
import { operatorsAsCalls, rewriteSources } from "./rewrite-sources.ts";
import { type Held, TableWatch } from "./table-watch.ts";
import { TrapLog } from "./trap-log.ts";
import { covers } from "./waivers.ts";
import { propertyRule, stateRules } from "./write-rules.ts";

const SAME = "ticktape$same";
const CALLS: Readonly<Record<string, readonly [string, string]>> = {
  "===": [` ${SAME}(`, ","],
  "!==": [` !${SAME}(`, ","],
};
/** Of a package or a derived value. A library may write to hundreds of scratch values, which would hide all else. */
const MAX_NAMES_PER_HOLDER = 5;

export interface TableWritesRequest extends PlainRunRequest {
  /** Whether the run differs after the game's other levels and configs, whose writes are then wanted too. */
  readonly isLeftBehind: boolean;
  /** The derived values to watch. */
  readonly derived: readonly string[];
  /** Whether to watch what packages hold in their own modules. */
  readonly watchesPackages: boolean;
}

export function pointsToModuleState(finding: AuditFinding): boolean {
  return (
    finding.kind === "mismatch" &&
    ["shared-state", "unsaved-state", "left-behind", "derived"].includes(finding.cause) &&
    !finding.externals
  );
}

/** A load that differs in the very system that compared `json` objects is put down to that. */
export function explainedBy(suspects: readonly HiddenInput[], finding: AuditFinding): AuditFinding {
  if (finding.kind !== "mismatch" || finding.cause !== "unsaved-state") return finding;
  const isIdentity = suspects.some(
    ({ input, system, tick }) => input === "identity" && system === finding.system && tick <= finding.tick,
  );
  return isIdentity ? { ...finding, cause: "identity" } : finding;
}

/** Gives nothing if the game does not load once it is rewritten. */
export default defineTask(
  import.meta.url,
  async (request: TableWritesRequest, subject): Promise<HiddenInput[] | undefined> => {
    const { waivers, isLeftBehind, derived, watchesPackages } = request;
    const logs = [new TrapLog(waivers), new TrapLog(waivers), new TrapLog(waivers)];
    const [changes, memos, inPackages] = logs;
    const isWorthALine = firstNames();
    const tables = new TableWatch((held, isMemo) => {
      const { name, ...holder } = held;
      const log = isMemo ? memos : held.package ? inPackages : changes;
      if (log.isWatching && isWorthALine(held)) log.note(name, "table", holder);
    });
    watchDerived(derived, tables);
    watchIdentity(
      (value) => tables.holds(value),
      () => changes.note("=== on json values", "identity"),
    );
    rewriteSources({
      isWanted: () => true,
      rulesFor(file, syntax) {
        const identityRule = operatorsAsCalls(syntax, (operator) => CALLS[operator]);
        if (!packageOf(file.fileName)) return [...stateRules(file, syntax), identityRule];
        return watchesPackages ? stateRules(file, syntax) : [propertyRule(syntax)];
      },
    });
    const probes = [...logs, { enter: () => tables.enter() }];
    const opened = await openInputs(subject, request.inputs, probes).catch(() => undefined);
    if (!opened) return undefined;
    const { game, inputs } = opened;
    const turnTo = (during?: string): void => {
      for (const log of logs) Object.assign(log, { during }).leave();
    };
    const { seed, level, config } = request.inputs;
    tables.begin();
    // To the end, since a late write shows early in the next sim.
    turnTo();
    attempt(() => new Playback(inputs).finish());
    if (isLeftBehind)
      playOtherStarts(game, request.inputs, inputs, (start) =>
        turnTo(start.level === level ? "another config" : `the level ${show(start.level)}`),
      );
    turnTo("another seed");
    const begin = (): Simulation => startSimulation(game, { seed: (seed + 1) >>> 0, level, config });
    if (changes.findings.length === 0) attempt(() => new Playback({ ...inputs, begin }).finish());
    turnTo();
    const [changed, filled, changedInPackages] = logs.map(({ findings }) =>
      findings.filter((finding) => !waivers.some((waiver) => covers(waiver, finding))),
    );
    // A cache that looks harmless is a suspect only when the game's own modules have no other.
    return [...(changed.length > 0 ? changed : filled), ...changedInPackages];
  },
);

/** Says yes to all of the game's own modules, and once to each of the first few names of any other holder. */
function firstNames(): (held: Held) => boolean {
  const namesByHolder = new Map<string, string[]>();
  return (held) => {
    const holder = held.package ?? held.derived;
    if (holder === undefined) return true;
    const names = namesByHolder.get(holder) ?? [];
    if (names.length === MAX_NAMES_PER_HOLDER || names.includes(held.name)) return false;
    namesByHolder.set(holder, [...names, held.name]);
    return true;
  };
}

/** The method is wrapped in this process alone, so that no other run pays for a hook. */
function watchDerived(names: readonly string[], tables: TableWatch): void {
  const { get } = DerivedValues.prototype;
  DerivedValues.prototype.get = function (declared) {
    const value = get.call(this, declared);
    if (names.includes(declared.name)) tables.holdDerived(declared.name, value);
    return value;
  };
}

/**
 * Reports `===` between equal values of `json` fields. Whether they are one object is not kept by a save.
 * `isConstant` tells a module's own objects, which are the same after a load.
 */
function watchIdentity(isConstant: (value: object) => boolean, onUse: () => void): void {
  Object.assign(globalThis, {
    [SAME](a: unknown, b: unknown): boolean {
      const isStored = (value: unknown): boolean => isFrozenData(value) && !isConstant(value);
      if ((isStored(a) || isStored(b)) && isDeepStrictEqual(a, b)) onUse();
      return a === b;
    },
  });
}

function isFrozenData(value: unknown): value is object {
  if (typeof value !== "object" || value === null || !Object.isFrozen(value)) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}
