/** A page's files from its folder. They are served as they are, except where a browser could not run them. */
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import MagicString from "magic-string";
import { unlessThrows } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { bundlePackages, PACKAGES, type PackageEntry, transpile } from "./compile.ts";
import { FolderPaths } from "./folder-paths.ts";
import { AS_MODULE, fileNamed, type Links, link } from "./link.ts";
import { decode, isScript, type Tag, tagsOf } from "./markup.ts";
import { notFound, SITE, type Source, type SourceFiles, urlPathOf } from "./source.ts";

const NEEDS_TRANSPILING = /\.(m?ts|[jt]sx)$/;

type Script = Links & { readonly text: MagicString };

export class FolderSource implements Source {
  readonly path: string;
  readonly observePath?: string;
  readonly #files: SourceFiles;
  readonly #paths: FolderPaths;
  readonly #scripts = new Map<string, { readonly version: string; readonly script: Promise<Script> }>();
  /** These two are by the paths of their URLs. */
  readonly #entries = new Map<string, PackageEntry>();
  readonly #bundled = new Map<string, MagicString>();
  readonly #bundles = new Map<string, Promise<(readonly [string, MagicString])[]>>();
  #mapped: string[] = [];

  constructor(files: SourceFiles) {
    this.#files = files;
    this.#paths = new FolderPaths(files);
    this.#paths.mount = mountOf(tagsOf(read(files.page)), this.#paths);
    this.path = this.#paths.mount + urlPathOf(basename(files.page).replace(/^index\.html$/, ""));
    this.observePath = files.observe && this.#paths.pathOf(files.observe);
  }

  async page(): Promise<MagicString> {
    const { page, observe } = this.#files;
    const html = new MagicString(read(page));
    const tags = tagsOf(html.original);
    this.#mapped = tags.filter(({ attributes }) => attributes.type === "importmap").flatMap(keysOfImportMap);
    const url = new URL(baseOf(tags) ?? "", SITE + this.path);
    const importer = { file: page, url, paths: this.#paths, mapped: this.#mapped };
    const files = new Set<string>();
    const packages: PackageEntry[] = [];
    function add(links: Links): void {
      for (const file of links.files) files.add(file);
      packages.push(...links.packages);
    }
    for (const { attributes, place, text, textAt } of tags.filter(isScript)) {
      const { src, type } = attributes;
      if (src === undefined) add(await link(html, importer, text, textAt));
      if (!src || URL.parse(src, url.href)?.origin !== SITE) continue;
      const file = fileNamed(src.replace(/[?#].*/, ""), importer);
      if (!file) throw new UsageError(`${shownPath(page)} has the script ${src}, which is missing or hidden`);
      files.add(file);
      const [path, { pathname, search }] = [this.#paths.pathOf(file), new URL(src, url)];
      if (path !== pathname && (type === "module" || src.includes("../")) && place.attrs)
        html.update(place.attrs.src.startOffset, place.attrs.src.endOffset, `src="${path}${search}"`);
    }
    if (observe && !this.#paths.canServe(observe)) throw new UsageError(`${shownPath(observe)} is missing or hidden`);
    if (observe) files.add(observe);
    for (const file of files) add(await this.#script(file));
    await this.#bundle(packages);
    return html;
  }

  async script({ pathname, search }: URL): Promise<MagicString> {
    const entry = this.#entries.get(pathname);
    // The page does not lead to it, as with a worker's. So it gets copies of its own.
    if (entry && !this.#bundled.has(pathname)) await this.#bundle([entry]);
    const bundled = this.#bundled.get(pathname);
    if (bundled) return bundled;
    const file = this.fileAt(pathname);
    if (!file) throw new UsageError(`the script ${pathname} is missing or hidden`);
    if (search.startsWith(AS_MODULE)) return new MagicString(moduleFor(file, pathname, search.slice(AS_MODULE.length)));
    return (await this.#script(file)).text;
  }

  async asset({ pathname }: URL): Promise<Response> {
    const bundled = this.#bundled.get(pathname);
    if (bundled) return new Response(bundled.original);
    const file = this.fileAt(pathname);
    return file ? new Response(Bun.file(file)) : notFound();
  }

  fileAt(path: string): string | undefined {
    return path === this.path ? this.#files.page : this.#paths.fileAt(path);
  }

  async close(): Promise<void> {}

  #script(file: string): Promise<Script> {
    const { mtimeMs, size } = unlessThrows(() => statSync(file)) ?? {};
    const version = [mtimeMs, size, ...this.#mapped].join();
    const kept = this.#scripts.get(file);
    if (kept?.version === version) return kept.script;
    const script = this.#make(file);
    this.#scripts.set(file, { version, script });
    script.catch(() => this.#scripts.delete(file));
    return script;
  }

  async #make(file: string): Promise<Script> {
    const text = new MagicString(NEEDS_TRANSPILING.test(file) ? await transpile(file) : read(file));
    const url = new URL(SITE + this.#paths.pathOf(file));
    const links = await link(text, { file, url, paths: this.#paths, mapped: this.#mapped });
    for (const entry of links.packages) this.#entries.set(PACKAGES + basename(entry.file), entry);
    return { ...links, text };
  }

  async #bundle(entries: readonly PackageEntry[]): Promise<void> {
    const key = entries.map(({ file }) => file).join();
    const bundle =
      this.#bundles.get(key) ??
      bundlePackages(entries).then((all) => all.map(([path, text]) => [path, new MagicString(text)] as const));
    this.#bundles.set(key, bundle);
    for (const [path, text] of await bundle) this.#bundled.set(path, text);
  }
}

function read(file: string): string {
  const bytes = unlessThrows(() => readFileSync(file));
  if (!bytes) throw new UsageError(`cannot read ${shownPath(file)}`);
  return decode(bytes);
}

function baseOf(tags: readonly Tag[]): string | undefined {
  return tags.find(({ name, attributes }) => name === "base" && attributes.href)?.attributes.href;
}

/** A page that was built for `/my-game/` shows it by its first script, which is found only without that part. */
function mountOf(tags: readonly Tag[], paths: FolderPaths): string {
  const src = tags.filter(isScript).find(({ attributes }) => attributes.src && !attributes.src.includes("//"))
    ?.attributes.src;
  const base = baseOf(tags) ?? "";
  const path = src && (src.startsWith("/") || base.startsWith("/")) && new URL(src, new URL(base, SITE)).pathname;
  if (!path) return "/";
  const cut = [...path.matchAll(/\//g)].find(({ index }) => paths.fileAt(path.slice(index)));
  return path.slice(0, (cut?.index ?? 0) + 1);
}

function keysOfImportMap({ text }: Tag): string[] {
  const { imports = {}, scopes = {} } = unlessThrows(() => JSON.parse(text)) ?? {};
  return [imports, ...Object.values(scopes)].flatMap(Object.keys);
}

/** What bundlers give for an import of a file that is not code. */
function moduleFor(file: string, path: string, query: string): string {
  const [text, url] = [(): string => JSON.stringify(read(file)), JSON.stringify(path)];
  if (query === "?raw") return `export default ${text()};`;
  if (!query && file.endsWith(".json")) return `export default JSON.parse(${text()});`;
  if (query || !file.endsWith(".css")) return `export default ${url};`;
  return `const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: ${url} });
document.head.append(link);`;
}
