/** Carries out the plan for a folder. It refuses before its first write, and no file loses a byte. */
import { existsSync, lstatSync, readFileSync, rmdirSync, statSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import * as walk from "empathic/walk";
import { attempt } from "../../src/values/internal.ts";
import { createFile, replaceFile } from "../host/files/write.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { type InitPlan, planFor } from "./plan.ts";

export interface InitResult extends Pick<InitPlan, "notes" | "next"> {
  /** Paths from the project's root. */
  readonly created: readonly string[];
  /** Files that were there, and got what they lacked. */
  readonly extended: readonly string[];
}

export function initProject(root: string): InitResult {
  refuseFileAsFolder(root);
  const { files, rewritten, notes, next } = planFor(root);
  const isNew = (path: string): boolean => !lstatSync(join(root, path), { throwIfNoEntry: false });
  for (const path of files.keys()) refuseFileAsFolder(dirname(join(root, path)));
  const fresh = [...files].filter(([path]) => isNew(path));
  const touched = [...rewritten.keys()];
  const created = [...touched.filter(isNew), ...fresh.map(([path]) => path)].sort();
  const extended = touched.filter((path) => !isNew(path));

  const made: string[] = [];
  const replaced = new Map<string, Buffer>();
  try {
    for (const [path, content] of fresh) {
      const file = join(root, path);
      made.unshift(...walk.up(dirname(file)).filter((folder) => !existsSync(folder)));
      if (!createFile(file, content)) throw new UsageError(`${shownPath(file)} appeared meanwhile; run init again`);
      made.unshift(file);
    }
    // Git's files go first: once package.json has its scripts, a second run would not know that they are ours.
    for (const [path, content] of [...rewritten].reverse()) {
      const file = join(root, path);
      const old = existsSync(file) ? readFileSync(file) : undefined;
      replaceFile(file, content);
      if (old) replaced.set(file, old);
      else made.unshift(file);
    }
  } catch (error) {
    // The next init would take half a starter for the user's own game, and never finish it.
    for (const path of made) attempt(() => (lstatSync(path).isDirectory() ? rmdirSync(path) : unlinkSync(path)));
    for (const [file, old] of replaced) attempt(() => replaceFile(file, old));
    throw error;
  }
  return { created, extended, notes, next };
}

function refuseFileAsFolder(folder: string): void {
  const nearest = walk.up(folder).find((path) => existsSync(path));
  if (nearest && !statSync(nearest).isDirectory()) {
    throw new UsageError(`${shownPath(nearest)} is a file, and init needs a folder there; nothing was written`);
  }
}
