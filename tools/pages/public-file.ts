/** Finds an asset in the project's `public` folder. Nothing outside it is given, by `..` or through a link. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../src/core/failure.ts";
import { staysInside } from "../is-inside.ts";
import type { Project } from "../project/project.ts";

export function publicFile({ root }: Project, path: string): Blob | undefined {
  const folder = join(root, "public");
  const file = join(folder, path);
  const isAsset = attempt(() => staysInside(folder, file) && statSync(file).isFile());
  return isAsset.ok && isAsset.value ? Bun.file(file) : undefined;
}
