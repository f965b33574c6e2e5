/** Small games whose one system of interest does something at tick 5, and the fixture of each, recorded in Bun. */
import { chmodSync } from "node:fs";
import { createSim } from "../../../src/core/index.ts";
import { encodeReplay, record } from "../../../src/replay/index.ts";
import traceTask from "../../../tools/audit/trace-task.ts";
import { openEngines } from "../../../tools/host/engines/open-engines.ts";
import { Runner } from "../../../tools/host/runner/runner.ts";

export const FIXTURE = "fixtures/replays/run.replay.json";

export const IN = {
  node: '(typeof process === "object" && !process.versions.bun)',
  chromium: '/Chrome/.test(globalThis.navigator?.userAgent ?? "")',
  firefox: '/Firefox/.test(globalThis.navigator?.userAgent ?? "")',
  webkit: '/AppleWebKit(?!.*Chrome)/.test(globalThis.navigator?.userAgent ?? "")',
};

/** The system is named `attempt`, as a function of ticktape's is, so a bundler has to rename one of them. */
export async function gameDoing(makeProject, body, top = "") {
  const project = makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": `
      import { defineGame, field, resource } from "ticktape";
      ${top}
      const Score = resource("Score", { ticks: field.i32, value: field.f64 });
      function count({ world }) { world.resource(Score).ticks++; }
      function attempt({ world, time, rng }) {
        if (time.tick !== 5) return;
        const score = world.resource(Score);
        ${body}
      }
      export default defineGame({ id: "small", resources: [Score], stages: { update: [count, attempt] } });`,
  });
  const module = project.path("game.ts");
  const sim = createSim((await import(module)).default, { seed: 1 });
  const recorder = record(sim);
  sim.step(10);
  const inputs = recorder.finish();
  project.write(FIXTURE, encodeReplay(inputs));
  return { ...project, subject: { module, inputs } };
}

/** The answers of plain runs in one engine, all asked for at once. */
export async function traceIn(name, subjects, timeoutSeconds = 30) {
  const [backEnd] = await openEngines([name], { browsers: {}, root: "." });
  const runner = new Runner({ backEnd, timeoutSeconds });
  try {
    return await Promise.all(subjects.map(({ module, inputs }) => runner.call(traceTask, { module }, { inputs })));
  } finally {
    await backEnd.close();
  }
}

/** A shell script that stands in for an engine, or in front of one. */
export function writeProgram(project, file, script) {
  project.write(file, `#!/bin/sh\n${script}\n`);
  chmodSync(project.path(file), 0o755);
}
