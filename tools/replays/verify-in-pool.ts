/** Verifies one file in a game's process, where a hang or an exit is a result too. It loads none of the engine. */
import type { Pool } from "../processes/pool.ts";
import type { Project } from "../project/project.ts";
import type { Stopped, VerifyResult } from "./verify-file.ts";

export async function verifyInPool(pool: Pool, project: Project, file: string): Promise<VerifyResult | Stopped> {
  const { value, stop } = await pool.call("verify", { project, file }, ({ ok }) => ok);
  return stop ? { file, ok: false, status: "stopped", ...stop } : value;
}
