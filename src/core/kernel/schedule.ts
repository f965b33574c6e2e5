/** Flattens stages into the one order in which systems run, and gives each system a name that is its alone. */

import { expectArray, expectFunction, expectObject, fail } from "../../values/internal.ts";

export interface ScheduledSystem<Context> {
  /** The function's name, or its place (`update[2]`) if it has none. A repeated name gains its place. */
  readonly name: string;
  readonly run: (context: Context) => void;
}

/** Rollup makes `move` into `move$1` if another module has that name, and has no setting against it. */
const BUNDLERS_SUFFIX = /\$\d+$/;

export function flattenStages<Context>(stages: unknown): readonly ScheduledSystem<Context>[] {
  const schedule: ScheduledSystem<Context>[] = [];
  const taken = new Set<string>();
  for (const [stage, systems] of Object.entries(expectObject(stages, "stages"))) {
    checkStageName(stage);
    for (const [index, system] of expectArray(systems, `stages.${stage}`).entries()) {
      const place = `${stage}[${index}]`;
      const run = expectFunction(system as ScheduledSystem<Context>["run"], `stages.${place}`);
      const given = run.name.replace(BUNDLERS_SUFFIX, "");
      const name = taken.has(given) ? `${given} (${place})` : given || place;
      taken.add(name);
      schedule.push(Object.freeze({ name, run }));
    }
  }
  return Object.freeze(schedule);
}

function checkStageName(stage: string): void {
  if (stage === "pre_advance") {
    fail("bad-definition", 'the stage "pre_advance" is where the engine injects input; give yours another name');
  }
  if (/^\d+$/.test(stage)) {
    fail("bad-definition", `JavaScript moves a key like "${stage}" to the front; name the stage with a word`);
  }
}
