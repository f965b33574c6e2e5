/** Runs the real command on the coins example alone, as a project with one game does. */
import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dir, "..");
export const COINS_FIXTURE = resolve(ROOT, "fixtures/replays/coins-win.replay.json");
export const FROM_SOURCE = "tools/cli/main.ts";

export function runBun(...args: string[]): void {
  const { success, stdout, stderr } = Bun.spawnSync([process.execPath, ...args], { cwd: ROOT });
  if (!success) throw new Error(`bun ${args.join(" ")} failed: ${stdout}${stderr}`);
}

/** Builds the bundle that the installed package starts, and gives its path. */
export function bundledCommand(): string {
  runBun("tools/bundle.ts");
  return "dist/bundle/cli.js";
}

export function verifyCoins(command: string, path: string): void {
  runBun(command, "verify", path, "--game", "examples/coins/game.ts");
}
