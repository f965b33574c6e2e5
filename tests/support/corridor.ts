/** A game with no bot: walk right to the door, past a bell. There is a chest behind the start, and a pit behind that. */
const GAME = `
import { action, defineGame, field, resource } from "ticktape";
const [DOOR, BELL, CHEST, PIT] = [100, 50, -20, -60];
export const Hero = resource("Hero", { x: field.i32, gold: field.i32 });
const Walk = action.axis("walk");
function walk({ world, input, emit, end }) {
  const hero = world.resource(Hero);
  const step = Math.round(input.axis(Walk));
  hero.x += step;
  if (step && hero.x === BELL) emit("bell");
  if (step && hero.x === CHEST) { hero.gold++; emit("chest"); }
  if (hero.x <= PIT) end({ result: "loss", cause: "pit" });
  if (hero.x >= DOOR) end({ result: "win" });
}
export default defineGame({ id: "corridor", resources: [Hero], actions: [Walk], stages: { update: [walk] } });`;

export const walking = (value) => `export default () => [{ type: "axis", name: "walk", value: ${value} }];`;
export const RUN = "fixtures/replays/run.replay.json";
export const RECORD_BY = ["record", "--seed", "1", "--out", RUN, "--policy"];

export const corridorFiles = () => ({
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
  "game.ts": GAME,
  "policies/right.ts": walking(1),
  "policies/left.ts": walking(-1),
});
