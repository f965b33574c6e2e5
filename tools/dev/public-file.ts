/** Finds an asset in the project's `public` folder. Nothing outside it is given, by `..` or through a link. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../src/core/failure.ts";
import { isInside } from "../is-inside.ts";

export function publicFile(folder: string, path: string): Blob | undefined {
  if (!existsSync(folder)) return undefined;
  const file = attempt(() => realpathSync(join(folder, path)));
  const isAsset = file.ok && isInside(realpathSync(folder), file.value) && statSync(file.value).isFile();
  return isAsset ? Bun.file(file.value) : undefined;
}
