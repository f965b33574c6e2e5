import { expect, test } from "bun:test";
import { gameWith } from "../../audit/broken-game.ts";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../../support/project.ts";

const project = useProjects();

function manyFixtures() {
  const files = coinsFiles();
  const good = files[COINS_FIXTURE];
  const named = (name) => `fixtures/replays/${name}.replay.json`;
  return project({
    ...files,
    [named("a")]: good,
    [named("b <&>")]: good.replace('"seed": 1', '"seed": 2'),
    [named("d")]: "{",
  });
}

test.each(["verify", "audit"])(
  "%s gives the same results in the same order, however the files are spread",
  (command) => {
    const coins = manyFixtures();
    const { results } = coins.json(command, "--jobs", "1");
    expect(results.map(({ ok }) => ok)).toEqual([true, false, true, false]);
    const shards = ["1/2", "2/2"].map((shard) => coins.json(command, "--shard", shard, "--jobs", "3").results);
    expect([shards[0][0], shards[1][0], shards[0][1], shards[1][1]]).toEqual(results);
    expect(coins.run(command, "--shard", "3/2").code).toBe(2);
  },
);

test("it writes JUnit and GitHub annotations, with text kept as text", () => {
  const coins = manyFixtures();
  const { out } = coins.run("verify", "--junit", "out/junit.xml", "--format", "github");
  expect(out).toStartWith("::error file=fixtures/replays/b <&>.replay.json,title=ticktape verify::diverged at tick 0");
  expect(coins.read("out/junit.xml")).toContain('tests="4" failures="1" errors="1"');
  expect(coins.read("out/junit.xml")).toContain(
    'name="fixtures/replays/b &lt;&amp;&gt;.replay.json"><failure message="diverged at tick 0',
  );
});

test("hidden state cannot make a result depend on what its process ran before", () => {
  const files = coinsFiles();
  const coins = project({ ...files, "fixtures/replays/z.replay.json": files[COINS_FIXTURE] });
  coins.edit(
    "game.ts",
    "function dropCoin({ world, rng }: Context): void {",
    "let drops = 0;\nfunction dropCoin({ world, rng }) { if (++drops > 5) return;",
  );
  expect(coins.run("verify", "--jobs", "1").code).toBe(0);
  expect(coins.json("audit", COINS_FIXTURE).results).toMatchObject([{ ok: false, tick: 120, system: "dropCoin" }]);
});

test("a hang in one game is reported with its tick, and the other files go on", () => {
  const both = project({ ...coinsFiles(), "other.ts": gameWith(), "idle.ts": "export default () => [];" });
  both.run(
    "record",
    "--game",
    "other.ts",
    "--policy",
    "idle.ts",
    "--seed",
    "1",
    "--ticks",
    "50",
    "--out",
    "fixtures/replays/a.replay.json",
  );
  both.write("other.ts", gameWith({ suspect: "(() => { for (;;) Bun.sleepSync(100); })()" }));
  both.write("ticktape.config.ts", 'export default { games: [{ module: "game.ts" }, { module: "other.ts" }] };');
  expect(both.json("verify", "--timeout", "1", "--jobs", "1")).toMatchObject({
    code: 1,
    results: [{ ok: false, tick: 30, system: "suspect" }, { ok: true }],
  });
});

test("with no fixture and no --seeds, audit says what to do", () => {
  expect(project({ "game.ts": gameWith() }).run("audit", "--game", "game.ts")).toMatchObject({
    code: 2,
    err: expect.stringContaining("--seeds"),
  });
});
