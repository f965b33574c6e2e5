/** A game that is already a page: where it is, and the config that records it as it is. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessThrows } from "../../src/values/internal.ts";
import { readTemplate } from "./starter.ts";

/** Sources first. A bundler's template has no script of its own, and then the built page is the game. */
const FOLDERS = ["", "src/", "public/", "www/", "dist/", "build/"];

/** Its path from the root. The starter's page, which a run that was cut short leaves, does not count. */
export function ownPageIn(root: string): string | undefined {
  return FOLDERS.map((folder) => `${folder}index.html`).find((path) => {
    const html = unlessThrows(() => readFileSync(join(root, path), "utf8")) ?? "";
    return /<script\b/i.test(html) && !html.includes("%PUBLIC_URL%") && html !== readTemplate("index.html");
  });
}

export function isBuilt(page: string): boolean {
  return /^(dist|build)\//.test(page);
}

/** `build`, or else the first such as `build:web` or `build-dev` that ends by itself. */
export function buildScriptIn(scripts: Readonly<Record<string, string>> = {}): string | undefined {
  if ("build" in scripts) return "build";
  const watches = (name: string): boolean => /watch|\s-w\b/.test(`${name} ${scripts[name]}`);
  return Object.keys(scripts).find((name) => /^build[:_-][\w:-]+$/.test(name) && !watches(name));
}

export function configOfPage(page: string): string {
  return `import type { Config } from "ticktape/config";

export default {
  games: [{ page: ${JSON.stringify(page)} }],
} satisfies Config;
`;
}

/** By its text, since the packages that a config imports may not be installed yet. */
export function listedIn(config: string): { readonly page?: string; readonly hasModule: boolean } {
  return { page: /\bpage["']?\s*:\s*["'`](.+?)["'`]/.exec(config)?.[1], hasModule: /\bmodule["']?\s*:/.test(config) };
}
