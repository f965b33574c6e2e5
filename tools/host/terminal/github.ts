/** GitHub Actions annotations. Text is escaped, so that it cannot end the command or start another. */
import { dirname, relative, resolve, sep } from "node:path";
import { up } from "empathic/find";
import { isInside } from "./is-inside.ts";

export interface Annotation {
  /** Absolute, or relative to the working folder. */
  readonly file: string;
  readonly line?: number;
  readonly col?: number;
  readonly endLine?: number;
  readonly title: string;
}

/** A path as GitHub knows it: from the repository's root. Outside any repository, it is left as it is. */
export function repositoryPath(file: string): string {
  const path = resolve(file);
  // The working folder's repository comes first, since a submodule has a .git too. A checkout without git has none.
  const roots = [rootAbove("."), rootAbove(dirname(path)), process.env.GITHUB_WORKSPACE];
  const root = roots.find((folder) => folder && isInside(folder, path));
  return root ? relative(root, path).replaceAll(sep, "/") : file;
}

function rootAbove(cwd: string): string | undefined {
  const marker = up(".git", { cwd });
  return marker && dirname(marker);
}

export function annotation(properties: Annotation, message: string): string {
  const pairs = Object.entries({ ...properties, file: repositoryPath(properties.file) }).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::error ${pairs.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
