/**
 * Which file is at which URL. The page's own folder is the top of its site, so that no URL changes when a config is added
 * above it. Hidden files are at none.
 */
import { realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import * as walk from "empathic/walk";
import { unlessThrows } from "../../../src/values/internal.ts";
import { isInside, staysInside } from "../terminal/is-inside.ts";
import { isHidden, type SourceFiles, urlPathOf } from "./source.ts";

/** Stands for `..`, which a URL loses at its top. */
const UP = "@up";

export class FolderPaths {
  /** Where the page expects its folder to be, if it was built for a place such as `/my-game/`. */
  mount = "/";
  readonly #folder: string;
  readonly #root: string;
  readonly #named = new Map<string, string>();

  constructor({ page, root }: SourceFiles) {
    this.#folder = dirname(page);
    this.#root = root;
  }

  /** For a file that the page's code names. From then on it is served, even from outside the root. */
  pathOf(file: string): string {
    const way = urlPathOf(relative(this.#folder, file)).replace(/(?<=^|\/)\.\.(?=\/)/g, UP);
    this.#named.set(decodeURIComponent(this.mount + way), file);
    return this.mount + way;
  }

  /** A page may have been written for a server of any folder above it, or of one with `public`. */
  fileAt(path: string): string | undefined {
    const name = unlessThrows(() => decodeURIComponent(path));
    if (name === undefined) return undefined;
    const named = this.#named.get(name);
    if (named) return this.canServe(named) ? named : undefined;
    const way = (name.startsWith(this.mount) ? name.slice(this.mount.length) : name).replaceAll(`${UP}/`, "../");
    return walk
      .up(this.#folder, { last: this.#root })
      .flatMap((folder) => [join(folder, way), join(folder, "public", way)])
      .find((file) => this.canServe(file) && (isPackaged(file) ? isInside : staysInside)(this.#root, file));
  }

  canServe(file: string): boolean {
    if (isHidden(relative(this.#folder, file)) || !unlessThrows(() => statSync(file).isFile())) return false;
    return isPackaged(file) || !isHidden(relative(realpathSync.native(this.#folder), realpathSync.native(file)));
  }
}

/** Installed packages are often links to another place. */
export function isPackaged(file: string): boolean {
  return /[/\\]node_modules[/\\]/.test(file);
}
