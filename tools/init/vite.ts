/** What a Vite project needs: the plugin in its config, or else the lines to add by hand. Its page stays its own. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VITE_CONFIGS } from "../host/site/find-vite.ts";
import { type Manifest, specOf } from "./manifest.ts";
import { PLUGIN_CALL, PLUGIN_IMPORT, withPlugin } from "./vite-config.ts";

const RUNS_VITE = /(^|\s)vite(\s|$)/;
/** A config or a root folder as an argument. */
const POINTS_ELSEWHERE =
  /(^|\s)vite(\s[^&|;]*)?\s(-c|--config)[\s=]|(^|\s)vite( dev| serve)? (?!(dev|serve|build|preview|optimize)\b)\w/;

export interface ViteSetup {
  /** The config's whole text, if it is new or lacks the plugin. */
  readonly config?: { readonly path: string; readonly text: string };
  readonly notes: readonly string[];
  /** The command that serves the project's page. */
  readonly serve: string;
  /** The script that runs before that command, which may make the page's assets. */
  readonly prepare?: string;
}

/** Nothing, if this is not a Vite project. */
export function viteSetupFor(root: string, manifest: Manifest): ViteSetup | undefined {
  const has = (path: string): boolean => existsSync(join(root, path));
  const path = VITE_CONFIGS.find(has);
  const scripts = Object.values(manifest.scripts ?? {});
  const hasPage = has("index.html") || scripts.some((script) => RUNS_VITE.test(script));
  if (!path && !(specOf(manifest, "vite") && hasPage)) return undefined;

  const serving = servingOf(manifest.scripts ?? {});
  const byHand = (file: string, obstacle: string): ViteSetup => ({
    ...serving,
    notes: [
      `The plugin was not added to ${file}, because ${obstacle}. Add it yourself:`,
      `  ${PLUGIN_IMPORT}`,
      `  plugins: [${PLUGIN_CALL}],  // beside any that you have`,
    ],
  });
  if (!path) {
    if (scripts.some((script) => POINTS_ELSEWHERE.test(script))) {
      return byHand("your Vite config", "a script points Vite to another file or folder");
    }
    const text = `${PLUGIN_IMPORT}\n\nexport default {\n  plugins: [${PLUGIN_CALL}],\n};\n`;
    return { ...serving, notes: [], config: { path: "vite.config.mjs", text } };
  }
  const before = readFileSync(join(root, path), "utf8");
  const edit = withPlugin(path, before);
  if ("obstacle" in edit) return byHand(path, edit.obstacle);
  return { ...serving, notes: [], config: edit.text === before ? undefined : { path, text: edit.text } };
}

function servingOf(scripts: Readonly<Record<string, string>>): Pick<ViteSetup, "serve" | "prepare"> {
  const name = "dev" in scripts ? "dev" : RUNS_VITE.test(scripts.start ?? "") ? "start" : "vite";
  return { serve: `bun run ${name}`, prepare: `pre${name}` in scripts ? `pre${name}` : undefined };
}

/** `home` is the starter's folder, if there is a starter. */
export function pageNotes(home: string | undefined): string[] {
  const [game, renderer] = home
    ? [`../${home}/src/game.ts`, `../${home}/src/pixi/renderer.ts`]
    : ["<the game's module in your ticktape config>", "<its renderer>"];
  return [
    "To put a game on your page, add this to its script, with the paths as seen from there:",
    '  import { mount } from "ticktape/browser";',
    `  import game from "${game}";`,
    `  import renderer from "${renderer}";`,
    "  await mount(game, renderer, { seed: 1 });",
    "To draw it yourself, call createSession(game, { seed: 1 }) from ticktape/browser instead.",
  ];
}
