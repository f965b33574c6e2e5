/** A small game with a renderer, and `ticktape dev` running on it through the real command. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { CLI, ROOT } from "../support/project.ts";

export const GAME = `import { action, component, defineGame, field, resource } from "ticktape";
import { SPEED } from "./rules/speed.ts";

export const Dot = component("Dot", { x: field.f64, y: field.f64 });
const Tally = resource("Tally", { clicks: field.i32, luck: field.f64 });
const Move = action.axis("move");
const Fire = action.button("fire");
const Boom = action.button("boom");
const Aim = action.pointer("aim");

function steer({ world, input, rng, time, end }) {
  const tally = world.resource(Tally);
  tally.luck = rng.next();
  if (input.pressed(Fire)) tally.clicks++;
  world.each([Dot], (dot) => {
    dot.x += input.axis(Move) * SPEED;
    dot.y = input.pointer(Aim).y;
  });
  // more rules
}

function explode({ input }) {
  if (input.pressed(Boom)) throw new Error("<b>boom</b>");
}

export default defineGame({
  id: "dot",
  components: [Dot],
  resources: [Tally],
  actions: [Move, Fire, Boom, Aim],
  config: { lives: field.i32 },
  levels: { one: ({ world }) => void world.spawn(Dot({})), two: ({ world }) => void world.spawn(Dot({ x: 50 })) },
  stages: { update: [steer, explode] },
});
`;

const RENDERER = `import { defineRenderer } from "ticktape/browser";
import game, { Dot } from "./game.ts";

export default defineRenderer(game, {
  width: 160,
  height: 90,
  bindings: { move: [["ArrowLeft", "ArrowRight"]], boom: ["KeyB"], aim: ["Mouse"], fire: ["Mouse0"] },
  setup({ element, follow }) {
    const pen = element.appendChild(document.createElement("canvas")).getContext("2d");
    follow([Dot], { at: (dot) => dot, place: (_, { x, y }) => pen.fillRect(x, y, 4, 4) });
  },
});
`;

const PIXI_RENDERER = `import { Graphics } from "pixi.js";
import { defineRenderer } from "ticktape/pixi";
import game, { Dot } from "./game.ts";

export default defineRenderer(game, {
  width: 160,
  height: 90,
  bindings: { move: [["ArrowLeft", "ArrowRight"]], boom: ["KeyB"], aim: ["Mouse"], fire: ["Mouse0"] },
  setup({ follow }) {
    follow([Dot], { create: () => new Graphics().circle(0, 0, 4).fill("gold"), at: (dot) => dot });
  },
});
`;

export const FILES = {
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts", renderer: "renderer.ts" }] };',
  "game.ts": GAME,
  "rules/speed.ts": "export const SPEED = 1;",
  "renderer.ts": RENDERER,
};

/** Pixi triples the cost of a bundle and of a load, so only the tests in which the renderer plays a part have it. */
export const PIXI_FILES = { ...FILES, "renderer.ts": PIXI_RENDERER };

export function withPixi(project) {
  symlinkSync(join(ROOT, "node_modules/pixi.js"), project.path("node_modules/pixi.js"), "junction");
  return project;
}

export async function runDev(project, port = 0) {
  const { url, games, stop } = await runServer(project, "dev", port);
  return { url, page: games[0].url, stop };
}

/** Returns what the command prints once it listens. */
export async function runServer(project, command, port = 0) {
  const child = Bun.spawn([process.execPath, CLI, command, "--port", String(port), "--json"], {
    cwd: project.dir,
    env: project.env,
    stderr: "ignore",
  });
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += Buffer.from(chunk);
    if (printed.endsWith("\n}\n")) break;
  }
  const { error, ...data } = JSON.parse(printed);
  if (error) throw new Error(error);
  return { ...data, stop: () => child.kill() ?? child.exited };
}

/** The first truthy answer. The test's own timeout ends a wait that is in vain. */
export async function until(ask) {
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    await Bun.sleep(30);
  }
}
