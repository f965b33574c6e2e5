import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { coinsFiles, useProjects } from "../support/project.ts";

const makeProject = useProjects();

const GAME = `
import { action, defineGame, field, resource } from "ticktape";
const Hiker = resource("Hiker", { height: field.i32, health: field.i32, day: field.i32, goal: field.i32 });
const Climb = action.intent("climb", {});
const Rest = action.intent("rest", {});
function hike({ world, input, rng, config, end }) {
  const hiker = world.resource(Hiker);
  hiker.day++;
  /* hike */
  if (input.intents(Climb).length > 0) {
    hiker.height++;
    hiker.health -= rng.int(0, 6);
  } else hiker.health += 2 + config.food;
  const phase = hiker.height < 3 ? "foot" : "ridge";
  if (hiker.health <= 0) end({ result: "loss", cause: "fell", phase });
  else if (hiker.height >= hiker.goal) end({ result: "win" });
  else if (hiker.day >= 9) end({ result: "loss", cause: "<b>winter", phase });
}
const mountain = (goal) => ({ world }) => void (world.resource(Hiker).goal = goal);
export default defineGame({
  id: "hike",
  resources: [Hiker],
  actions: [Climb, Rest],
  config: { food: field.i32 },
  setup({ world, rng }) {
    /* setup */
    Object.assign(world.resource(Hiker), { health: 8, goal: 2 });
  },
  levels: { hill: mountain(5), "../moon": mountain(50) },
  stages: { update: [function dawn() {}, hike] },
  invariants: { sane: () => true },
  bot: {
    legalActions: () => ["climb", "rest"].map((name) => ({ type: "intent", name, payload: {} })),
    evaluate: ({ world }) => ({ margins: { health: world.resource(Hiker).health / 8 }, progress: world.resource(Hiker).height / 5 }),
    weights: { health: 1 },
    cohorts: { fed: { food: 3 } },
  },
});`;

function hike(...edits) {
  const project = makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
  });
  for (const [from, to] of edits) project.edit("game.ts", from, to);
  return project;
}

const ALL = ["sweep", "--seeds", "20", "--policy", "random,honest,clairvoyant"];
const HILL = ["sweep", "--seeds", "20", "--level", "hill"];

test("the unwinnable level is flagged, the winnable one is not, and honest beats random", () => {
  const { code, flags, results, ladder } = hike().json(...ALL);
  expect(code).toBe(0);
  expect(flags).toMatchObject([{ level: "../moon", wins: 0, cause: "<b>winter", phase: "ridge" }]);
  const [random, honest, clairvoyant] = ladder[0].rates.map(({ winRate }) => winRate);
  expect(honest).toBeGreaterThan(random);
  expect(clairvoyant).toBeGreaterThanOrEqual(honest);
  expect(results).toHaveLength(12);
  for (const row of results) {
    expect(row.wins + row.losses + row.capped + row.crashes).toBe(20);
    for (const counts of [row.lossesByCause, row.lossesByPhase])
      expect(counts.reduce((sum, { count }) => sum + count, 0)).toBe(row.losses);
  }
});

test("--min-win-rate makes it a gate", () => {
  const project = hike();
  expect(project.run(...HILL, "--min-win-rate", "10%").code).toBe(0);
  expect(project.run("sweep", "--min-win-rate", "0.1")).toMatchObject({
    code: 1,
    out: expect.stringContaining("FAIL ../moon"),
  });
});

test("K, a weight, the agent seed and the config each change the result", () => {
  const project = hike();
  const changes = [[], ["--samples", "1"], ["--weight", "health=9"], ["--agent-seed", "1"], ["--config", '{"food":1}']];
  expect(new Set(changes.map((change) => JSON.stringify(project.json(...HILL, ...change).results))).size).toBe(5);
});

test("jobs and shards, even reformatted ones, change no byte of the text, the JSON or the page", () => {
  const project = hike();
  const text = project.run(...ALL, "--jobs", "1", "--html", "one.html").out;
  const json = project.run(...ALL, "--jobs", "3", "--html", "three.html", "--json").out;
  const reverseKeys = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  for (const index of [1, 2, 3]) {
    const shard = JSON.parse(project.run(...ALL, "--shard", `${index}/3`).out);
    project.write(`${index}.json`, `\uFEFF${JSON.stringify(shard, reverseKeys, "\t").replaceAll("\n", "\r\n")}`);
  }
  const merge = ["sweep", "--merge", "3.json", "1.json", "2.json"];
  expect(project.run(...merge, "--html", "merged.html").out).toBe(text);
  expect(project.run(...merge, "--json").out).toBe(json);
  const page = project.read("one.html");
  expect([project.read("three.html"), project.read("merged.html")]).toEqual([page, page]);
  expect(page).toContain("&lt;b&gt;winter");
  expect(page).not.toContain("<b>winter");
  expect(text + json + page).not.toContain(project.dir);
  expect(project.run(...merge, "--min-win-rate", "1%").code).toBe(1);
});

test("a merge refuses a missing, repeated, foreign or shortened shard", () => {
  const project = hike();
  const first = project.json(...HILL, "--shard", "1/2");
  project.write("a.json", JSON.stringify(first));
  project.write("short.json", JSON.stringify({ ...first, played: first.played.slice(1) }));
  project.write("b.json", project.run(...HILL, "--shard", "2/2", "--samples", "2").out);
  for (const [args, error] of [
    [["a.json"], "shard 2/2 is missing"],
    [["a.json", "a.json"], "shard 1/2 is given twice"],
    [["a.json", "b.json"], "differ in samples"],
    [["short.json"], "must have 20"],
    [["a.json", "--seeds", "3"], "give --seeds to the shards"],
  ])
    expect(project.run("sweep", "--merge", ...args)).toMatchObject({ code: 2, err: expect.stringContaining(error) });
});

const UNLUCKY = 'rng.fork("bug").chance(0.2)';

test.each([
  ["throws", 'throw new Error("oops")', "oops"],
  ["exits", "process.exit(3)", "it ended its process with exit code 3"],
])("a play-out whose setup %s is one crash, and the others are untouched", (_, fault, cause) => {
  const args = ["sweep", "--seeds", "12", "--level", "hill", "--jobs", "1"];
  const [clean] = hike().json(...args).results;
  const { code, results, crashes } = hike(["/* setup */", `if (${UNLUCKY}) ${fault};`]).json(...args);
  expect({ code, crashes }).toMatchObject({ code: 1, crashes: [{ cause, phase: "setup" }] });
  const crashed = results[0].endings.find(({ result }) => result === "crash").seeds;
  const wins = ({ endings }) => endings.find(({ result }) => result === "win").seeds;
  expect(wins(results[0])).toEqual(wins(clean).filter((seed) => !crashed.includes(seed)));
});

test("a crash fails a sweep that meets its minimum, whole or merged, and the report says why", () => {
  const project = hike(["/* setup */", `if (${UNLUCKY}) throw new Error("oops");`]);
  const whole = project.run(...HILL, "--min-win-rate", "10%", "--html", "page.html");
  const why = /Every level meets the minimum of 10.0%. The sweep fails, because \d+ play-outs crashed/;
  expect(whole).toMatchObject({ code: 1, out: expect.stringMatching(why) });
  expect(project.read("page.html")).toMatch(why);
  for (const index of [1, 2]) project.write(`${index}.json`, project.run(...HILL, "--shard", `${index}/2`).out);
  const merge = ["sweep", "--merge", "1.json", "2.json"];
  expect(project.run(...merge, "--min-win-rate", "10%")).toMatchObject({ code: 1, out: expect.stringMatching(why) });
  expect(project.run(...merge)).toMatchObject({ code: 1, out: expect.stringContaining("The sweep fails, because") });
});

test("a hang in a bot's lookahead names its system, and a long search is no hang", () => {
  const args = ["sweep", "--seeds", "1", "--level", "hill", "--timeout", "1", "--jobs", "2"];
  const { code, results, crashes } = hike(["/* hike */", "while (config.food > 0);"]).json(...args);
  expect(code).toBe(1);
  expect(crashes).toMatchObject([{ cause: "it hung", phase: "hike", cohort: "fed", count: 1 }]);
  expect(results[0].crashes).toBe(0);
  const slow = hike(["/* hike */", "Bun.sleepSync(15);"]);
  expect(slow.json(...args, "--samples", "50", "--max-decisions", "1").results).toMatchObject([
    { capped: 1 },
    { capped: 1 },
  ]);
});

test.each([
  ["process.exit(3);", "no replay of the crash"],
  ['throw new Error("it hung");', "saved "],
])("--save tells a process that stopped from a crash, whatever that says: %s", (code, line) => {
  const args = ["sweep", "--seeds", "1", "--level", "hill", "--jobs", "1", "--save", "out"];
  expect(hike(["/* hike */", code]).run(...args).err).toStartWith(line);
});

test("a broken invariant is a crash", () => {
  const { crashes } = hike(["() => true", "({ world }) => world.resource(Hiker).day !== 2"]).json(...HILL);
  expect(crashes).toMatchObject([{ cause: 'the invariant "sane" is broken', count: 40 }]);
});

test("a spent search budget is shown as that, and not as a loss", () => {
  const { out } = hike().run(...HILL, "--policy", "clairvoyant", "--budget", "3");
  expect(out).toContain("search budget spent in 20 runs, neither won nor lost");
  expect(out).not.toContain("main cause");
});

test("--save writes proofs and crashes that replay, and replaces nothing", () => {
  const project = hike(["/* hike */", 'if (hiker.goal > 5) throw new Error("no air");']);
  const taken = "out/hike-hill-baseline-clairvoyant-win-seed-1.replay.json";
  project.write(taken, "mine");
  for (let run = 0; run < 2; run++) project.run(...ALL, "--save", "out");
  expect(project.read(taken)).toBe("mine");
  const files = readdirSync(project.path("out"))
    .map((name) => `out/${name}`)
    .filter((file) => file !== taken);
  const { results } = project.json("verify", ...files.sort());
  expect(results.map(({ status, recorded }) => `${status} ${recorded.outcome?.result}`)).toEqual([
    "passed win",
    "passed win",
    "crashed undefined",
  ]);
});

test("the command in the report records the very play-out", () => {
  const project = hike();
  const args = [
    "sweep",
    "--seeds",
    "1",
    "--samples",
    "2",
    "--weight",
    "health=3",
    "--agent-seed",
    "7",
    "--level",
    "../moon",
  ];
  const [, line] = /see one: +ticktape (.*)/.exec(project.run(...args).out);
  const { results } = project.json(...args);
  for (const { cohort, decisions, endings } of results) {
    const { playOut } = project.json(...line.replaceAll("baseline", cohort).split(" "));
    expect(playOut).toMatchObject({ decisions, cause: endings[0].cause, phase: endings[0].phase });
  }
  expect(line).toContain("--samples 2 --agent-seed 7 --weight health=3");
});

test("a game with no levels is one level, and the only game with a bot is chosen", () => {
  const project = hike([/ {2}levels: .*/.exec(GAME)[0], ""]);
  project.write("coins.ts", coinsFiles()["game.ts"]);
  project.edit("ticktape.config.ts", "[", '[{ module: "coins.ts" }, ');
  expect(project.json("sweep", "--seeds", "2").plan).toMatchObject({ game: { id: "hike" }, levels: [null] });
  expect(project.run("sweep", "--game", "coins.ts").err).toContain("has no bot");
  project.write("coins.ts", GAME.replace('"hike"', '"other"'));
  expect(project.run("sweep").err).toContain("choose one with --game");
});

test.each([
  [["--level", "hil"], "hil"],
  [["--policy", "honest,smart"], "is not one of"],
  [["--weight", "helth=1"], "helth"],
  [["--config", '{"fod":1}'], "fod"],
  [["--min-win-rate", "30"], "such as 30%"],
  [["--seeds", "1000000"], "over the limit"],
])("%j is bad input", (args, error) => {
  expect(hike().run("sweep", ...args)).toMatchObject({ code: 2, out: "", err: expect.stringContaining(error) });
});

test("an error in the bot is bad input, and not a crash of the game", () => {
  const { code, err } = hike(["margins: { health", "margins: { helth"]).run(...HILL);
  expect({ code, err }).toEqual({ code: 2, err: expect.stringMatching(/bot failed \(level hill, honest.*helth/) });
});
