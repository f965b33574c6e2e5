/** Runs `ticktape dev` for one agent alone. It leaves no record for others to find, and ends with this process. */
import { fileURLToPath } from "node:url";
import type { DevAddress } from "../../host/agent/bridge/dev-record.ts";
import type { GameEntry, Project } from "../../host/project/project.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";

const TICKTAPE = fileURLToPath(new URL("../../cli/main.ts", import.meta.url));

export async function startPrivateServer({ root }: Project, { module }: GameEntry): Promise<DevAddress & Disposable> {
  const listening = Promise.withResolvers<DevAddress>();
  const args = ["dev", "--private", "--port", "0", "--game", module];
  const child = Bun.spawn([process.execPath, "--no-orphans", TICKTAPE, ...args], {
    cwd: root,
    stdio: ["ignore", "ignore", "pipe"],
    ipc: (address) => listening.resolve(address),
  });
  const ended = new Response(child.stderr).text();
  const address = await Promise.race([listening.promise, ended]);
  if (typeof address === "string") throw new UsageError(`ticktape dev did not start: ${address.trim()}`);
  return { ...address, [Symbol.dispose]: () => child.kill() };
}
