/** Ends a process that is not Bun's, and removes its folder, if the tool is killed too abruptly to do so itself. */
import { rmSync } from "node:fs";
import { attempt } from "../../../src/core/internal.ts";

/** A negative `pid` is a process group. Dispose of the result once the process has gone. */
export function reapIfKilled(pid: number, folder: string): Disposable {
  const reaper = Bun.spawn([process.execPath, import.meta.path, "--", String(pid), folder], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  return { [Symbol.dispose]: () => reaper.kill("SIGKILL") };
}

if (import.meta.main) {
  const [pid, folder] = process.argv.slice(-2);
  // Nothing is ever written to it. It closes when the tool's process ends.
  await Bun.stdin.bytes();
  attempt(() => process.kill(Number(pid), "SIGKILL"));
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
