/** Carries out the plan for a folder. It refuses before its first write, and no file loses a byte. */
import { appendFileSync, existsSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as walk from "empathic/walk";
import { writeWhole } from "../replays/files.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { type Plan, planFor } from "./plan.ts";

export interface InitResult extends Pick<Plan, "notes" | "next"> {
  /** Paths from the project's root. */
  readonly created: readonly string[];
  /** Files that were there, and got what they lacked. */
  readonly extended: readonly string[];
}

export async function initProject(root: string): Promise<InitResult> {
  refuseFileAsFolder(root);
  const { files, manifest, ignore, notes, next } = planFor(root);
  const isNew = (path: string): boolean => !lstatSync(join(root, path), { throwIfNoEntry: false });
  for (const path of files.keys()) refuseFileAsFolder(dirname(join(root, path)));
  const fresh = [...files].filter(([path]) => isNew(path));
  const touched = [...(manifest ? ["package.json"] : []), ...(ignore ? [".gitignore"] : [])];
  const created = [...touched.filter(isNew), ...fresh.map(([path]) => path)].sort();
  const extended = touched.filter((path) => !isNew(path));

  mkdirSync(root, { recursive: true });
  if (manifest) await writeWhole(join(root, "package.json"), manifest);
  if (ignore) appendFileSync(join(root, ".gitignore"), ignore);
  for (const [path, content] of fresh) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content, { flag: "wx" });
  }
  return { created, extended, notes, next };
}

function refuseFileAsFolder(folder: string): void {
  const nearest = walk.up(folder).find((path) => existsSync(path));
  if (nearest && !statSync(nearest).isDirectory()) {
    throw new UsageError(`${shownPath(nearest)} is a file, and init needs a folder there; nothing was written`);
  }
}
