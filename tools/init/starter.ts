/** The starter game's files, and a place for them. They go in together or not at all, and never among other code. */
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { globSync } from "tinyglobby";
import { playPolicy } from "../../src/bots/index.ts";
import { createSim } from "../../src/core/index.ts";
import { encodeReplay, makeFixture, type Replay, record } from "../../src/replay/index.ts";
import { CONFIG_FILE } from "../host/project/config-file.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import win from "./template/policies/win.ts";
import game from "./template/src/game.ts";

const TEMPLATE = join(import.meta.dirname, "template");
const FIXTURES = "fixtures/replays";
const OWN_FOLDER = "starfall";
const PAGE = ["index.html", "build.ts", "src/main.ts"];
const MAX_WIN_TICKS = 3600;

const TSCONFIG = `{
  "compilerOptions": {
    "target": "es2023",
    "lib": ["esnext", "dom"],
    "module": "preserve",
    "moduleResolution": "bundler",
    "types": ["bun"],
    "strict": true,
    "verbatimModuleSyntax": true,
    "allowImportingTsExtensions": true,
    "skipLibCheck": true,
    "noEmit": true
  },
  "include": ["src", "tests", "policies", "build.ts", "${CONFIG_FILE}"]
}
`;

export interface Starter {
  /** Its folder in the project: `.`, unless other code is in the way. */
  readonly home: string;
  /** Text by path from the project's root. The config is last, so that a run that was cut short can be run again. */
  readonly files: ReadonlyMap<string, string>;
}

export function readTemplate(path: string): string {
  return readFileSync(join(TEMPLATE, path), "utf8");
}

/** A project with a page of its own keeps its root and `src` to itself, and gets no second page. */
export function starterFor(root: string, hasOwnPage: boolean): Starter {
  const paths = globSync([...PAGE, "*/**"], { cwd: TEMPLATE, ignore: hasOwnPage ? PAGE : [] }).sort();
  const fixture = recordWin();
  function ownIn(folder: string): Map<string, string> {
    const text = encodeReplay({ ...fixture, policy: { name: posix.join(folder, "policies/win.ts") } });
    return new Map(paths.map((path) => [path, readTemplate(path)])).set(`${FIXTURES}/win.replay.json`, text);
  }
  const folders = hasOwnPage ? [OWN_FOLDER] : [".", OWN_FOLDER];
  const home = folders.find((folder) => hasRoom(join(root, folder), ownIn(folder)));
  if (!home) {
    throw new UsageError(
      `${shownPath(root)} has code of its own, and so has ${OWN_FOLDER} in it; run init on a new folder`,
    );
  }
  const own = ownIn(home).set("tsconfig.json", TSCONFIG);
  const files = new Map([...own].map(([path, text]) => [posix.join(home, path), text]));
  return { home, files: files.set(CONFIG_FILE, configFor(home, hasOwnPage)) };
}

/** The checker reads all of `src` and `verify` all of the fixtures, so neither may hold anything else. */
function hasRoom(folder: string, files: ReadonlyMap<string, string>): boolean {
  const present = [...files.keys()].filter((path) => existsSync(join(folder, path)));
  const neighbours = globSync(["src/**", `${FIXTURES}/**`], { cwd: folder });
  return [...present, ...neighbours].every(
    (path) => files.has(path) && files.get(path) === readFileSync(join(folder, path), "utf8"),
  );
}

/** Recorded now, not shipped, so that its hashes are those of this engine. */
function recordWin(): Replay {
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim, { recordedOn: THIS_ENGINE });
  playPolicy(sim, win, MAX_WIN_TICKS);
  return makeFixture(game, recorder.finish());
}

function configFor(home: string, hasOwnPage: boolean): string {
  const at = (path: string): string => JSON.stringify(posix.join(home, path));
  return `import type { Config } from "ticktape/config";

export default {
  games: [{ module: ${at("src/game.ts")}, renderer: ${at("src/pixi/renderer.ts")} }],
  fixtures: ${at(FIXTURES)},
  check: {
    simulation: [${at("src")}],
    // Only here may code use the clock, the DOM and Pixi.
    quarantine: [${(hasOwnPage ? ["src/pixi"] : ["src/pixi", "src/main.ts"]).map(at).join(", ")}],
  },
} satisfies Config;
`;
}
