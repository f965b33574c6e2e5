/** An app of two pages that share a library. Its game also imports files with a query, and has two systems of one name. */

const GAME = `import "ticktape/portable";
import { defineGame, external } from "ticktape";
import { random } from "./library.js";
import { rest, roll as rollAgain } from "./systems.js";
import level from "./level.txt?raw";
import script from "./script.js?raw";
import face from "./face.svg?url";
export const Dice = external("Dice", {
  create: () => ({ rolled: 0, files: [level, script, face] }),
  observe: (dice) => ({ ...dice }),
});
function roll({ world }) {
  world.external(Dice).rolled = random();
}
export default defineGame({ id: "dice", externals: [Dice], stages: { update: [roll, rollAgain, rest] } });`;

const MAIN = `import game, { Dice } from "./game.js";
import { createSim } from "ticktape";
import { createSession } from "ticktape/browser";
const [first, second] = [1, 2].map(() => {
  const sim = createSim(game, { seed: 1 });
  sim.step();
  return { ...sim.world.external(Dice) };
});
window.session = createSession(game, { seed: 1 });
const systems = game.schedule.map(({ name }) => name);
window.result = { isRepeatable: first.rolled === second.rolled, systems, files: first.files };`;

export const DICE = {
  "ticktape.config.ts": 'export default { games: [{ module: "game.js" }] };',
  "index.html": '<body><script type="module" src="./main.js"></script>',
  "about.html": '<body><script type="module" src="./about.js"></script>',
  "about.js": 'import { random } from "./library.js"; window.result = String(random);',
  "library.js": "export const { random } = Math;",
  "systems.js": "export function roll() {}\nexport const rest = () => {};",
  "level.txt": "\uFEFF#.é\n",
  "script.js": "Date.parse(document.title);",
  "face.svg": "<svg/>",
  "game.js": GAME,
  "main.js": MAIN,
};

/** What the game's imports with a query give. */
export const DICE_FILES = ["#.é\n", "Date.parse(document.title);", "data:image/svg+xml;base64,PHN2Zy8+"];
