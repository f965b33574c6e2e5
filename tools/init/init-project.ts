/** Carries out the plan for a folder. It refuses before its first write, and no file loses a byte. */
import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as walk from "empathic/walk";
import { createFile, replaceFile } from "../files/write.ts";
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

  for (const [path, content] of fresh) {
    const file = join(root, path);
    if (!createFile(file, content)) throw new UsageError(`${shownPath(file)} appeared meanwhile; run init again`);
  }
  if (ignore) {
    const file = join(root, ".gitignore");
    replaceFile(file, Buffer.concat([...(existsSync(file) ? [readFileSync(file)] : []), Buffer.from(ignore)]));
  }
  if (manifest) replaceFile(join(root, "package.json"), manifest);
  return { created, extended, notes, next };
}

function refuseFileAsFolder(folder: string): void {
  const nearest = walk.up(folder).find((path) => existsSync(path));
  if (nearest && !statSync(nearest).isDirectory()) {
    throw new UsageError(`${shownPath(nearest)} is a file, and init needs a folder there; nothing was written`);
  }
}
