/** How `ticktape dev` tells an agent in the same project where it is: a file that only the user can read. */
import { timingSafeEqual } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { globSync } from "tinyglobby";
import * as z from "zod/mini";
import { attempt } from "../../../../src/values/internal.ts";
import { createFile } from "../../files/write.ts";
import type { GameEntry, Project } from "../../project/project.ts";
import { UsageError } from "../../terminal/usage-error.ts";

export interface DevAddress {
  readonly port: number;
  /** What an agent must show to be let in. */
  readonly token: string;
}

const schema = z.object({
  pid: z.int().check(z.positive()),
  port: z.int().check(z.gte(1), z.lte(65_535)),
  token: z.string().check(z.regex(/^[\w-]+$/)),
  modules: z.array(z.string()),
});

/** Vite serves every file of a project, but for those that are named like this and a few more. */
const PREFIX = ".env.dev-";

/** Git ignores it already, and the dev server serves nothing from it. */
function folderOf({ root }: Project): string {
  return join(root, "node_modules", ".cache", "ticktape");
}

/** One for each process, since a project may have several servers. It is removed when the process ends. */
export function leaveDevRecord(project: Project, { port, token }: DevAddress): void {
  const { pid } = process;
  const file = join(folderOf(project), `${PREFIX}${pid}.json`);
  const remove = (): void => rmSync(file, { force: true });
  // A file that is there already would keep its own mode.
  remove();
  const modules = project.games.map(({ module }) => module);
  if (!createFile(file, JSON.stringify({ pid, port, token, modules }), 0o600)) throw new UsageError(`${file} is taken`);
  onExit(remove);
}

/** Of the servers that have this game. A record that is damaged, or whose process has gone, is left out. */
export function readDevRecords(project: Project, game: GameEntry): DevAddress[] {
  return globSync(`${PREFIX}*.json`, { cwd: folderOf(project), absolute: true }).flatMap((file) => {
    const read = attempt(() => schema.parse(JSON.parse(readFileSync(file, "utf8"))));
    const isRunning = read.ok && attempt(() => process.kill(read.value.pid, 0)).ok;
    return isRunning && read.value.modules.includes(game.module) ? [read.value] : [];
  });
}

export function hasToken({ headers }: Request, token: string): boolean {
  const [given, wanted] = [headers.get("Authorization") ?? "", `Bearer ${token}`].map((text) => Buffer.from(text));
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
