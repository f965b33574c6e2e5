/** Finds a Node.js that a game can be watched in, so that a fault of the installation is never blamed on the game. */
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { UsageError } from "../terminal/usage-error.ts";

const ASK_MS = 30_000;

/** A launcher may print lines of its own, so the answer is marked. */
const QUESTION = `
  if (!("Bun" in globalThis || "Deno" in globalThis)) {
    console.log("execPath=" + process.execPath);
    require("node:fs").writeSync(3, String(process.pid));
  }`;

/**
 * Each `node` on PATH is asked what it is, as `bun run` and `bunx` put Bun there under that name. A launcher that
 * stands between the tool and Node is passed over for the program that it starts.
 */
export function findNode(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).flatMap((PATH) => Bun.which("node", { PATH }) ?? []);
  const faults: string[] = [];
  for (const candidate of candidates) {
    const { direct, execPath } = ask(candidate);
    if (direct) return candidate;
    if (execPath && ask(execPath).direct) return execPath;
    faults.push(
      execPath
        ? `${candidate} is a launcher, and its Node.js cannot be started without it`
        : `${candidate} did not answer as Node.js`,
    );
  }
  const others = faults.length > 0 ? ` (${faults.join("; ")})` : "";
  throw new UsageError(`cannot find node${others}: install Node.js 20 or later, and put it on PATH`);
}

/** It is `direct` if Node is the very process that was started, so it can be killed, and has the heartbeat's descriptor. */
function ask(executable: string): { direct: boolean; execPath: string | null } {
  using scratch = makeScratchFolder();
  const file = join(scratch.path, "pid");
  // As an argument, it could not pass through a `.cmd` launcher.
  const question = join(scratch.path, "question.cjs");
  writeFileSync(question, QUESTION);
  const fd = openSync(file, "w");
  try {
    const { pid, stdout } = Bun.spawnSync([executable, question], {
      stdio: ["ignore", "pipe", "ignore", fd],
      timeout: ASK_MS,
    });
    const named = stdout.toString().match(/execPath=(.+)/)?.[1];
    return { direct: readFileSync(file, "utf8") === String(pid), execPath: named ? Bun.which(named) : null };
  } finally {
    closeSync(fd);
  }
}
