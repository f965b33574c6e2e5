/** Finds assets in the project's `public` folder. Nothing outside it is given, by `..` or through a link. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { attempt } from "../../../src/values/internal.ts";
import type { Project } from "../project/project.ts";
import { staysInside } from "../terminal/is-inside.ts";

export function publicFolder({ root }: Project): string {
  return join(root, "public");
}

/** By their paths in the folder. Hidden files, such as `.env` and `.git`, are not among them. */
export function publicFiles(project: Project): [path: string, file: Blob][] {
  const paths = globSync("**", { cwd: publicFolder(project) }).sort();
  return paths.flatMap((path) => {
    const file = publicFile(project, path);
    return file ? [[path, file]] : [];
  });
}

export function publicFile(project: Project, path: string): Blob | undefined {
  const folder = publicFolder(project);
  const file = join(folder, path);
  const isAsset = attempt(() => staysInside(folder, file) && statSync(file).isFile());
  return isAsset.ok && isAsset.value ? Bun.file(file) : undefined;
}
