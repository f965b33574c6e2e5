/** The coins game in a Vite app of its own, with the packed ticktape and two versions of Vite, which Node runs. */
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ENV, installInto, packInto, startFromBundle } from "../package/installed.ts";
import { ROOT } from "../support/project.ts";

const CANVAS = `import { createSession } from "ticktape/browser";
import game, { Player, Position } from "./game.ts";
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const session = createSession(game, { seed: 1, element: canvas, bindings: { moveX: [["ArrowLeft", "ArrowRight"]] } });
session.onFrame(() => {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  session.sim.world.each([Position, Player], ({ x }) => {
    pen.fillRect(x, 60, 10, 10);
    window.x = x;
  });
});
window.session = session;
import.meta.hot?.dispose(() => session.unmount());
// accept`;

const PIXI = `import { showOverlay } from "ticktape/overlay";
import { mount } from "ticktape/pixi";
import game from "./game.ts";
import renderer from "./pixi/renderer.ts";
window.session = await mount(game, renderer, { seed: 2 });
showOverlay(window.session);`;

const ONLINE = `import { createSession } from "ticktape/browser";
import { joinRoom } from "ticktape/net";
import game from "./game.ts";
const url = new URLSearchParams(location.search).get("relay");
const match = await joinRoom(game, { url, room: crypto.randomUUID(), players: 1, seed: 9 });
window.session = createSession(game, { match });`;

const SEATED = `import { createSession } from "ticktape/browser";
import { joinRoom } from "ticktape/net";
import game from "./game.ts";
document.title = "Seated";
const query = new URLSearchParams(location.search);
const options = { url: query.get("relay"), room: "lunch", startWith: 1, build: query.get("build") ?? undefined };
const secret = sessionStorage.getItem("seat");
const match = await joinRoom(game, { ...options, secret }).catch(() => joinRoom(game, options));
sessionStorage.setItem("seat", match.secret);
window.session = createSession(game, { match });`;

const STRAY = `import { defineGame, field, resource } from "ticktape";
import { createSession } from "ticktape/browser";
import { joinRoom } from "ticktape/net";
const Wind = resource("Wind", { push: field.f64 });
type Erased = { readonly soThatLinesMove: true };
function blow({ world }) {
  world.resource(Wind).push = Math.random();
}
const game = defineGame({ id: "stray", resources: [Wind], stages: { update: [blow] } });
const options = { url: new URLSearchParams(location.search).get("relay"), room: "two" };
for (const match of await Promise.all([joinRoom(game, options), joinRoom(game, options)]))
  window.session = createSession(game, { match });`;

export const FILES = {
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts", renderer: "pixi/renderer.ts" }] };',
  "vite.config.js": 'import ticktape from "ticktape/vite";\nexport default { plugins: [ticktape()] };',
  "index.html": '<h1>My game</h1><canvas width="330"></canvas><script type="module" src="./main.ts"></script>',
  "pixi.html": '<body><script type="module" src="./with-pixi.ts"></script>',
  "online.html": '<body><script type="module" src="./online.ts"></script>',
  "online.ts": ONLINE,
  "seated.html": '<body><script type="module" src="./seated.ts"></script>',
  "seated.ts": SEATED,
  "stray.html": '<body><script type="module" src="./stray.ts"></script>',
  "stray.ts": STRAY,
  "tuning.ts": "globalThis.tuning = 1;",
  "main.ts": CANVAS,
  "with-pixi.ts": PIXI,
};

export async function installApp(scratch) {
  const tarball = await packInto(scratch);
  const packages = [tarball, "vite@latest", "vite-6@npm:vite@6", "pixi.js@8"];
  const app = await installInto(join(scratch, "app"), "bun", "add", ...packages);
  startFromBundle(app.path("node_modules/ticktape"));
  cpSync(join(ROOT, "examples/coins/pixi"), app.path("pixi"), { recursive: true });
  const files = { ...FILES, "game.ts": `${app.read("game.ts")}import "./tuning.ts";\n` };
  function reset() {
    for (const [name, text] of Object.entries(files)) app.write(name, text);
    rmSync(app.path("fixtures"), { recursive: true, force: true });
  }
  return { ...app, reset };
}

export const viteCommand = (name) => [Bun.which("node", ENV), `node_modules/${name}/bin/vite.js`];

export async function startVite(app, name, args = [], env = ENV) {
  const child = Bun.spawn([...viteCommand(name), ...args, "--port", "0"], { cwd: app.dir, env, stderr: "pipe" });
  const found = Promise.withResolvers();
  let printed = "";
  async function collect(stream) {
    for await (const chunk of stream) {
      printed += Buffer.from(chunk);
      const url = /Local: +(https?:\S+)\s/.exec(printed)?.[1];
      if (url) found.resolve(new URL(url));
    }
  }
  void Promise.all([collect(child.stdout), collect(child.stderr)]).then(() => found.reject(new Error(printed)));
  async function stop(signal) {
    child.kill(signal);
    await child.exited;
  }
  return { url: await found.promise, printed: () => printed, stop };
}
