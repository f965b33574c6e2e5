/** Removes a folder, and first ends the process that uses it, if the tool is killed too abruptly to do so itself. */
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("reaper-script.ts", import.meta.url));

/** A negative `pid` is a process group. Dispose of the result once the process has gone. */
export function reapIfKilled(folder: string, pid?: number): Disposable {
  const reaper = Bun.spawn([process.execPath, SCRIPT, "--", folder, ...(pid ? [String(pid)] : [])], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  reaper.unref();
  return { [Symbol.dispose]: () => reaper.kill("SIGKILL") };
}
