/** Programs that share a scratch folder. They, their children and the folder end with the tool, however it ends. */
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../../src/values/internal.ts";
import { reapIfKilled } from "../files/reaper.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { exitWords } from "../runner/process-realm.ts";

const POLL_MS = 20;
const START_SECONDS = 30;

export interface Program {
  /** What it has printed, on either stream. */
  output(): string;
  /** Asks until there is an answer. Rejects if the program ends first, or takes too long. */
  until<T>(ask: () => T | undefined | Promise<T | undefined>): Promise<T>;
}

export interface ProcessGroups {
  readonly folder: string;
  start(command: string[], env?: NodeJS.ProcessEnv): Program;
  close(): Promise<void>;
}

export function makeProcessGroups(): ProcessGroups {
  const started: { child: Bun.Subprocess; reaper: Disposable }[] = [];
  function kill(): void {
    for (const { child } of started.toReversed()) {
      attempt(() => process.kill(-child.pid, "SIGKILL"));
      child.kill("SIGKILL");
    }
  }
  const scratch = makeScratchFolder(kill);

  function start(command: string[], env = process.env): Program {
    const log = join(scratch.path, `${started.length}.log`);
    const fd = openSync(log, "a");
    const child = Bun.spawn(command, { env, stdio: ["ignore", fd, fd], detached: true });
    closeSync(fd);
    started.push({ child, reaper: reapIfKilled(scratch.path, -child.pid) });
    const output = (): string => readFileSync(log, "utf8");
    return {
      output,
      async until(ask) {
        for (let waitedMs = 0; waitedMs < START_SECONDS * 1000; waitedMs += POLL_MS) {
          if (child.exitCode !== null || child.signalCode)
            throw new Error(`${command[0]} ${exitWords(child)}\n${output()}`);
          const answer = await ask();
          if (answer !== undefined) return answer;
          await Bun.sleep(POLL_MS);
        }
        throw new Error(`${command[0]} was not ready after ${START_SECONDS} s\n${output()}`);
      },
    };
  }

  async function close(): Promise<void> {
    kill();
    for (const { child, reaper } of started.splice(0)) {
      await child.exited;
      reaper[Symbol.dispose]();
    }
    scratch[Symbol.dispose]();
  }

  return { folder: scratch.path, start, close };
}
