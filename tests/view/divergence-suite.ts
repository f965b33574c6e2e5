/** What the viewer says of a run that leaves its recording. */
import { expect } from "bun:test";
import { createSim } from "ticktape";
import { decodeReplay, encodeReplay, record } from "ticktape/replay";
import { COINS_FIXTURE, coinsFiles } from "../support/project.ts";
import { startView } from "./viewer.ts";

export function divergenceSuite({ test, open, makeProject }) {
  test("an early loss is red, with both endings, the differing digits and the next step", async () => {
    const project = makeProject(coinsFiles());
    project.edit("game.ts", '>= 50) end({ result: "win" })', '>= 20) end({ result: "loss" })');
    project.edit("game.ts", "Position({ x: 40 })", "Position({ x: 40, y: 0.30000000000000004 })");
    project.edit("game.ts", ".int(0, WIDTH) })", ".int(0, WIDTH), y: 4.8572257327350605e-17 })");
    const recorded = makeProject(coinsFiles());
    recorded.edit("game.ts", "Position({ x: 40 })", "Position({ x: 40, y: 0.3000000000000001 })");
    const game = (await import(recorded.path("game.ts"))).default;
    const { seed, actions, length } = decodeReplay(recorded.read(COINS_FIXTURE)).value;
    const sim = createSim(game, { seed });
    const recorder = record(sim);
    while (sim.tick < length) {
      for (const { tick, ...action } of actions) if (tick === sim.tick) sim.act(action);
      sim.step();
    }
    project.write(COINS_FIXTURE, encodeReplay(recorder.finish()));

    using server = await startView(project, COINS_FIXTURE);
    await using viewer = await open(server.url);
    const { page } = viewer;
    await viewer.press("d");
    await viewer.press("End");
    await viewer.shows(".outcome.bad", "loss");
    const endsAt = await viewer.tick();
    await viewer.shows(".summary", `beside the run as it ended at tick ${endsAt}`);
    const summary = await viewer.text(".summary");
    expect(summary).toContain(`It ends at tick ${endsAt} (loss); the recording ends at tick ${length} (win).`);
    expect(summary).toContain("ticktape diff");
    expect(await page.$(".flag.good")).toBeNull();

    await page.setViewport({ width: 380, height: 640 });
    await viewer.shows(".rows", "Position.y…");
    expect(await viewer.rows()).toContainEqual([
      "#1 Position.y",
      expect.stringMatching(/01$/),
      expect.stringMatching(/004$/),
    ]);
    const isCut = (cells) => cells.some((cell) => cell.scrollWidth > cell.clientWidth);
    expect(await page.$$eval(".rows .before, .rows .value", isCut)).toBe(false);

    await page.setViewport({ width: 340, height: 640 });
    await page.click("#tab-state");
    await page.type("#search", "#2");
    // The coin's height beside its old value, and then alone.
    for (const tick of [120, 121]) {
      await viewer.goTo(tick);
      await viewer.shows(".state .rows", "…e-17");
      expect(await page.$$eval(".rows .before, .rows .value", isCut)).toBe(false);
    }
  });
}
