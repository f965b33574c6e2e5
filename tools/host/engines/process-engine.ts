/** Bun or Node as an engine: each run has a process and a folder of its own, and neither outlives it. */
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Trace } from "../../../src/replay/internal.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { readBeat } from "../processes/heartbeat.ts";
import { reapIfKilled } from "../processes/reaper.ts";
import { type Answer, exitWords, type Reported, supervise } from "../processes/supervise.ts";
import { bundleHost } from "./bundle.ts";
import type { Engine, EngineSetup } from "./engine.ts";
import type { TraceRequest } from "./realm/protocol.ts";

export async function openProcessEngine(name: "bun" | "node", executable: string, setup: EngineSetup): Promise<Engine> {
  const host = await bundleHost("process");
  const limit = pLimit(availableParallelism());
  const closing = new AbortController();

  async function run(bundle: string, request: TraceRequest): Promise<Answer<Trace>> {
    let child: Bun.Subprocess | undefined;
    using scratch = makeScratchFolder(() => child?.kill("SIGKILL"));
    const files = Object.entries({ "host.mjs": host, "game.mjs": bundle, "request.json": JSON.stringify(request) });
    const answer = join(scratch.path, "answer.json");
    const heartbeat = openSync(join(scratch.path, "heartbeat"), "w+");
    try {
      for (const [file, text] of files) writeFileSync(join(scratch.path, file), text);
      child = Bun.spawn([executable, ...files.map(([file]) => join(scratch.path, file)), answer], {
        stdio: ["ignore", "ignore", "ignore", heartbeat],
        signal: closing.signal,
        killSignal: "SIGKILL",
      });
      using _reaper = reapIfKilled(scratch.path, child.pid);
      return await supervise(reportOf(child, answer), () => readBeat(heartbeat), setup.timeoutSeconds);
    } finally {
      child?.kill("SIGKILL");
      await child?.exited;
      closeSync(heartbeat);
    }
  }

  return {
    name,
    trace: ({ module, inputs }, watch) => limit(async () => run(await setup.bundleOf(module), { inputs, watch })),
    async close() {
      limit.clearQueue();
      closing.abort();
    },
  };
}

async function reportOf(child: Bun.Subprocess, answer: string): Promise<Reported<Trace>> {
  const code = await child.exited;
  if (code === 0 && existsSync(answer)) return JSON.parse(readFileSync(answer, "utf8"));
  return { reason: exitWords(child) };
}
