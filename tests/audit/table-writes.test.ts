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

/** Each line of `writes` is the body of a function, which the system calls. Returns the name and line of each finding. */
function linesOf(held, writes, files = {}) {
  const functions = writes.map((write) => `(n) => { ${write} },`);
  const rules = [held.replaceAll("\n", " "), "export const writes = [", ...functions, "];"].join("\n");
  const game = gameWith({
    top: 'import { writes } from "./rules.ts"; const turns = [];',
    suspect: "(writes.forEach((write) => write(time.tick)), turns.push(0))",
  });
  const [{ findings }] = project({ "game.ts": game, "rules.ts": rules, ...files }).json(...AUDIT).results;
  const lineOf = ({ frames }) => frames.findLast((frame) => frame.startsWith("rules.ts"))?.split(":")[1];
  const names = writes.map((_, index) => findings.find((found) => found.frames && lineOf(found) === `${index + 3}`));
  return names.map((found) => found?.name);
}

function expectNames(held, namesByWrite, files) {
  const writes = Object.keys(namesByWrite);
  const names = linesOf(held, writes, files);
  expect(Object.fromEntries(writes.map((write, index) => [write, names[index]]))).toEqual(namesByWrite);
}

test("every way to change a table has its line", () => {
  const held = `import { poke } from "poke"; import data from "./data.json"; import stock from "./stock.ts"; import old from "./old.cjs";
    const T = { a: 1, b: 1 }, U = {}, LIST = [1, 2, 3], CELLS = new Int32Array(4), BYTES = new Uint8Array(4), SEEN = new Map(), MET = new WeakSet();
    const LAZY = { get one() { return Object.defineProperty(this, "one", { value: 1 }).one; } };`;
  expectNames(
    held,
    {
      "LAZY.one": undefined,
      "T[n] = true": "T[…]",
      "delete T.a": "T.a",
      "LIST.length = 2": "LIST.length",
      "CELLS[1]++": "CELLS[…]",
      "BYTES.subarray(1).fill(n)": "BYTES",
      "SEEN.set(n, true)": "SEEN",
      "MET.add(T)": "MET",
      "[(T as any).b] = [n]": "T.b",
      "Object.assign(U, { n })": "U[…]",
      "Array.prototype.push.call(LIST, n)": "LIST[…]",
      "poke(U)": "U.poked",
      "data.gold += 1": "data.gold",
      "stock.ore!--": "stock.ts.ore",
      "old.hits++": "module.exports.hits",
      "globalThis.last = n": "globalThis.last",
      "T.b = T.b; delete T.none; const own = [...LIST]; own.push(n); own[0] = n; Object.create(T).b = 0": undefined,
    },
    {
      "node_modules/poke/index.js": "exports.poke = (table) => { table.poked = true; };",
      "data.json": '{ "gold": 1 }',
      "stock.ts": "export default { ore: 1 };",
      "old.cjs": "exports.hits = 0;",
    },
  );
});

test("a variable of a module, a class or a closure has its line, and one that a tick makes has none", () => {
  const held = `let id = 0, a, b, lazy; export let score = 0;
    class Ship { static made = 0; static #lost = 0; static lose() { Ship.#lost++; } }
    class Pool { #free = []; give(n) { this.#free.push(n); } } const pool = new Pool();
    const counter = (count) => () => ++count; const next = counter(0);
    const note = (() => { const log = []; return (n) => log.push(n); })();
    const ids = (function* () { for (let serial = 0; ; ) yield serial++; })();`;
  expectNames(held, {
    "id++": "id",
    "score += n": "score",
    "({ a } = { a: n })": "a",
    "for (b of [n]);": "b",
    "lazy ??= { n: 0 }": "lazy",
    "lazy.n = n": "lazy.n",
    "Ship.made++": "Ship.made",
    "Ship.lose()": "Ship.#lost",
    "pool.give(n)": "pool.#free[…]",
    "next()": "count",
    "note(n)": "log[…]",
    "ids.next()": "ids",
    "let id = 0; [1].forEach(() => id++); counter(0)(); new Pool().give(n)": undefined,
  });
});

test("a cache that looks harmless is listed when nothing else was changed, at its column in the saved file", () => {
  const top = "const SEEN = new Map(); const see = (n) => SEEN.set(n, n * 2).size;";
  const [{ findings }] = project({ "game.ts": gameWith({ top, suspect: "see(time.tick)" }) }).json(...AUDIT).results;
  expect(findings).toMatchObject([{ kind: "mismatch" }, { name: "SEEN" }]);
  expect(findings[1].frames[0]).toBe(`game.ts:2:${top.indexOf("set(") + 1}`);
});

test("=== on json values is the cause of the mismatch that it brings about", () => {
  const game = gameWith({
    top: 'const Bag = component("Bag", { items: field.json(["rope"]) });',
    setup: "world.spawn(Bag()); world.spawn(Bag());",
    suspect: "Number(world.get(1, Bag).items === world.get(2, Bag).items)",
  }).replace("components: [Mark]", "components: [Mark, Bag]");
  const [{ findings }] = project({ "game.ts": game }).json(...AUDIT).results;
  expect(findings).toMatchObject([{ kind: "mismatch", cause: "identity" }, { input: "identity" }]);
});

const STORE = `const QUEUE = [], WORD = /a/g, SCRATCH = {}; let turn = 0;
exports.queued = () => QUEUE.push(1);
exports.hasWord = () => Number(WORD.test("a"));
exports.turn = () => ++turn;
exports.scribble = () => { ${[..."abcdefghijklmnopqrstuvwxyz"].map((key) => `SCRATCH.${key} = 1;`).join(" ")} return 0; };`;
const DICE = `(function (root, make) { module.exports = make(); })(this, function () {
  var Dice = { seed: 1 };
  return { roll: function () { return (Dice.seed = (Dice.seed * 75) % 65537); } };
});`;

function auditWithPackages(suspect, store = STORE) {
  const top = 'import store from "store"; import dice from "@old/dice"; let own = 0;';
  const files = { "node_modules/store/index.js": store, "node_modules/@old/dice/index.js": DICE };
  return project({ "game.ts": gameWith({ top, suspect }), ...files });
}

test("state in a package has its line and its package, and one package's scratch values hide no other's", () => {
  const suspect =
    "store.queued() + store.hasWord() + store.turn() + (time.tick > 60 && store.scribble() + dice.roll()) + own++";
  const [{ findings }] = auditWithPackages(suspect).json(...AUDIT).results;
  expect(findings.slice(1).map((found) => [found.package, found.name, found.frames[0].replace(/:\d+$/, "")])).toEqual([
    [undefined, "own", "game.ts:7"],
    ["store", "QUEUE[…]", "node_modules/store/index.js:2"],
    ["store", "turn", "node_modules/store/index.js:4"],
    ["store", "WORD", "node_modules/store/index.js:3"],
    ["store", "SCRATCH.a", "node_modules/store/index.js:5"],
    ["store", "SCRATCH.b", "node_modules/store/index.js:5"],
    ["@old/dice", "Dice.seed", "node_modules/@old/dice/index.js:3"],
  ]);
});

test("the report names the package", () => {
  const { out } = auditWithPackages("dice.roll()").run(...AUDIT);
  expect(out).toContain("Dice.seed, which the package @old/dice holds, was changed at tick 30");
});

test("a package that reads its own source, and so cannot be watched, costs the game none of its lines", () => {
  const store =
    'let n = 0; function next() { return ++n; } new Function("n", "return (" + next + ")()")(0); exports.next = next;';
  const [{ findings }] = auditWithPackages("own++ + Object.keys(store).length", store).json(...AUDIT).results;
  expect(findings).toMatchObject([{ kind: "mismatch" }, { name: "own" }]);
});
