/** Removes a folder, and first ends the process that uses it, if the tool is killed too abruptly to do so itself. */
import { rmSync } from "node:fs";
import { attempt } from "../../../src/core/internal.ts";

/** A negative `pid` is a process group. Dispose of the result once the process has gone. */
export function reapIfKilled(folder: string, pid?: number): Disposable {
  const reaper = Bun.spawn([process.execPath, import.meta.path, "--", folder, ...(pid ? [String(pid)] : [])], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  return { [Symbol.dispose]: () => reaper.kill("SIGKILL") };
}

if (import.meta.main) {
  const [folder, pid] = process.argv.slice(2).filter((arg) => arg !== "--");
  // Nothing is ever written to it. It closes when the tool's process ends.
  await Bun.stdin.bytes();
  if (pid) attempt(() => process.kill(Number(pid), "SIGKILL"));
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
