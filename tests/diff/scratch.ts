import { readdirSync } from "node:fs";

/**
 * What a command has left in the project's temporary folder. From source, it may end while Bun still writes its bundle, and a
 * reaper removes that a moment later. A copy of a revision has no reaper, so one that is left stays.
 */
export function leftInScratch(project) {
  const left = () => readdirSync(project.path("scratch"));
  for (let tries = 0; tries < 100 && left().length > 0; tries++) Bun.sleepSync(50);
  return left();
}
