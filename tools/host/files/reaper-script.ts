/** The script behind `reapIfKilled`. It waits for the tool's process to end. */
import { rmSync } from "node:fs";

const [folder, pid] = process.argv.slice(2).filter((arg) => arg !== "--");
// Nothing is ever written to it. It closes when the tool's process ends.
await Bun.stdin.bytes();
try {
  if (pid) process.kill(Number(pid), "SIGKILL");
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
