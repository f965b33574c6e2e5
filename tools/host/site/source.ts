/** Where a page's files come from: its folder, or the project's Vite. */
import type MagicString from "magic-string";

/** Every path is absolute. */
export interface SourceFiles {
  readonly page: string;
  readonly observe?: string;
  /** Outside it, only what the page's scripts are made of is served. */
  readonly root: string;
}

/** A text comes with its edits, so that a stack can be taken back through them. What cannot be had is a UsageError. */
export interface Source {
  /** The URL's path of the page, and of the user's `observe`. */
  readonly path: string;
  readonly observePath?: string;
  /** As it is now. It fails if a script that it needs at the start is missing or broken. */
  page(): Promise<MagicString>;
  script(url: URL): Promise<MagicString>;
  asset(url: URL): Promise<Response>;
  fileAt(path: string): string | undefined;
  close(): Promise<void>;
}

/** Paths are resolved as URLs under this. It is never asked for anything. */
export const SITE = "http://site.invalid";

/** Tools keep packages' code in these. */
const PACKAGE_FOLDERS = [".vite", ".pnpm", ".bun"];

/** Of a path from the project, since the project itself may lie in a hidden folder. */
export function isHidden(path: string): boolean {
  return path.split(/[/\\]/).some((name) => /^\.(?!\.?$)/.test(name) && !PACKAGE_FOLDERS.includes(name));
}

export function notFound(): Response {
  return new Response("not found", { status: 404 });
}

export function urlPathOf(path: string): string {
  return encodeURI(path.replaceAll("\\", "/")).replace(/[?#]/g, encodeURIComponent);
}
