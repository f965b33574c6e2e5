/** Points a script's imports at URLs that a browser can load, one for each file. What it can load already stays as it is. */
import { basename, dirname, join } from "node:path";
import type MagicString from "magic-string";
import { unlessThrows } from "../../../src/values/internal.ts";
import { SOURCE } from "../project/sources.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { PACKAGES, type PackageEntry, packageEntry } from "./compile.ts";
import { type FolderPaths, isPackaged } from "./folder-paths.ts";
import { importsOf } from "./markup.ts";
import { SITE } from "./source.ts";

/** The query that asks for a module in place of a file that is not code. */
export const AS_MODULE = "?as-module";

export interface Links {
  /** Of the project's code that it imports, at once or later. */
  readonly files: string[];
  readonly packages: PackageEntry[];
}

export interface Importer {
  readonly file: string;
  readonly url: URL;
  readonly paths: FolderPaths;
  /** The keys of the page's import map. */
  readonly mapped: readonly string[];
}

/** `code` is the part of the text that starts at `at`. */
export async function link(text: MagicString, importer: Importer, code = text.original, at = 0): Promise<Links> {
  const { file, url, paths, mapped } = importer;
  const links: Links = { files: [], packages: [] };
  for (const { n: specifier, s, e, ss, se, d, a } of importsOf(code, shownPath(file))) {
    const isMapped = (key: string): boolean => (key.endsWith("/") ? !!specifier?.startsWith(key) : key === specifier);
    if (specifier === undefined || /^([a-z]+:|\/\/)/i.test(specifier) || mapped.some(isMapped)) continue;
    const [isLater, isBare] = [d >= 0, !/^\.{0,2}\//.test(specifier)];
    const [, name, query] = /^(.?[^?#]*)(.*)$/s.exec(specifier) as RegExpExecArray;
    const target = (!isBare && fileNamed(name, importer)) || (await resolveAsBundlers(name, file));
    if (!target || !paths.canServe(target)) {
      if (isLater) continue;
      throw new UsageError(`${shownPath(file)} imports ${JSON.stringify(specifier)}, which is missing or hidden`);
    }
    const pointAt = (path: string): void =>
      void (isLater ? text.update(at + s, at + e, `"${path}"`) : text.update(at + s - 1, at + e + 1, `"${path}"`));
    if (!SOURCE.test(target) || query === "?raw") pointAt(paths.pathOf(target) + (a < 0 ? AS_MODULE + query : ""));
    else if (isBare && isPackaged(target)) {
      const whole = `import * as whole from ${JSON.stringify(name)}`;
      const { entry, statement } = packageEntry(isLater ? whole : code.slice(ss, se), file);
      links.packages.push(entry);
      if (isLater) {
        pointAt(PACKAGES + basename(entry.file));
        text.appendLeft(at + se, ".then(({ whole }) => whole)");
      } else text.update(at + ss, at + se, statement);
    } else {
      links.files.push(target);
      const path = paths.pathOf(target);
      if (isBare || new URL(name, url).pathname !== path) pointAt(path + query);
    }
  }
  return links;
}

/** A relative URL is a way on disk, which may lead above the top of the site, unless a `<base>` has moved its start. */
export function fileNamed(name: string, { file, url, paths }: Omit<Importer, "mapped">): string | undefined {
  if (!name.startsWith("/") && new URL(".", url).href === new URL(".", SITE + paths.pathOf(file)).href) {
    const onDisk = unlessThrows(() => join(dirname(file), decodeURIComponent(name)));
    return onDisk && paths.canServe(onDisk) ? onDisk : undefined;
  }
  const { origin, pathname } = new URL(name, url);
  return origin === SITE ? paths.fileAt(pathname) : undefined;
}

/** Bun's own resolver would download a package that is missing. */
async function resolveAsBundlers(name: string, importer: string): Promise<string | undefined> {
  const { ResolverFactory } = await import("oxc-resolver");
  const resolver = new ResolverFactory({
    tsconfig: "auto",
    symlinks: false,
    conditionNames: ["browser", "import", "require"],
    mainFields: ["browser", "module", "main"],
    extensions: [".tsx", ".ts", ".jsx", ".js", ".mjs", ".json"],
    extensionAlias: { ".js": [".js", ".ts", ".tsx"], ".mjs": [".mjs", ".mts"] },
  });
  return resolver.resolveFileSync(importer, name).path;
}
