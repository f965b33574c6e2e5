import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();

test("a mismatch comes with the lines that change a module's tables or compare json objects, and not those that fill a cache", () => {
  const rules = `const SHIPS = { tug: { hull: 3 } }, QUEUE = [1], PRICES = new Map([["ore", 1]]), WORD = /a/g, SQUARES = {};
const dent = (ship) => --ship.hull;
const fleet = { get queue() { return QUEUE; } };
const queued = () => fleet.queue.push(1);
const price = () => PRICES.set("ore", PRICES.get("ore") + 1).size;
const hasWord = () => Number(WORD.test("a"));
const square = (n) => (SQUARES[n] ??= n * n);
export const all = () => dent(SHIPS.tug) + queued() + price() + hasWord() + square(3) + isIdle(IDLE);
export const isShared = (bag) => Number(bag.a !== bag.b);
const IDLE = Object.freeze({}), isIdle = (state) => state === IDLE;
`;
  const game = gameWith({
    top: 'import { all, isShared } from "./rules.ts"; const Bag = resource("Bag", { a: field.json({ n: 1 }), b: field.json({ n: 1 }) });',
    suspect: "all() + isShared(world.resource(Bag))",
  }).replace("[Clock]", "[Clock, Bag]");
  const [{ findings }] = project({ "game.ts": game, "rules.ts": rules }).json(...AUDIT).results;
  const writes = findings.filter(({ kind }) => kind === "hidden-input");
  expect(writes.map(({ name, tick, frames }) => [name, tick, frames[0].replace(/:\d+$/, "")])).toEqual([
    ["SHIPS.tug.hull", 30, "rules.ts:2"],
    ["QUEUE[…]", 30, "rules.ts:4"],
    ["PRICES", 30, "rules.ts:5"],
    ["=== on json values", 30, "rules.ts:9"],
    ["WORD", 60, "rules.ts:6"],
  ]);
});
