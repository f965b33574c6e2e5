/** How the viewer shows grids and long lists. */
import { expect } from "bun:test";
import { QUARRY_FIXTURE, quarryProject } from "../support/quarry-project.ts";
import { startView } from "./viewer.ts";

export function collectionsSuite({ test, open, makeProject }) {
  test("a grid is a picture with its changes marked, and a long list opens by a click or a search", async () => {
    const project = await quarryProject(makeProject);
    project.edit("game.ts", "SIZE, 2)", "SIZE, 12)");
    using server = await startView(project, QUARRY_FIXTURE);
    await using viewer = await open(server.url);
    const { page } = viewer;
    async function pointAt(x, y) {
      const box = await viewer.box(".grid-panel canvas");
      await page.mouse.move(box.x + ((x + 0.5) * box.width) / 64, box.y + ((y + 0.5) * box.height) / 64);
    }
    await viewer.goTo(3);
    await page.click("#tab-changes");
    await viewer.shows(".grid-legend", "changed 1");
    const [label] = (await viewer.rows()).find(([label]) => label.startsWith("Terrain.tiles["));
    await pointAt(...JSON.parse(label.slice("Terrain.tiles".length)));
    await viewer.shows(".grid-cell", '"floor", was "rock"');

    await page.click("#tab-divergence");
    await viewer.shows(".grid-legend", "not as recorded 640");
    await pointAt(2, 6);
    await viewer.shows(".grid-cell", '[2,6] "ore", expected "rock"');
    await viewer.shows(".rows", "140 more, in the picture");
    expect(await viewer.text(".columns")).toContain("at tick 10");
    expect((await viewer.box(".rows")).height).toBeGreaterThanOrEqual(7 * 24);

    await page.click("#tab-state");
    await viewer.shows(".rows", "300 items");
    await page.click('button[title="Stock.log"]');
    await viewer.shows(".rows", "Stock.log[0]");
    // Neither a clicked row nor a clicked menu keeps the keys.
    await viewer.press("Space");
    await viewer.atTick(10);
    await page.$eval(".grid-choice select", (menu) => {
      menu.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
      menu.focus();
    });
    await viewer.press("ArrowLeft");
    await viewer.atTick(9);
    await page.type("#search", "log=1234");
    await viewer.shows(".rows", "Stock.log[234]");
    expect(await viewer.rows()).toHaveLength(3);
    expect(viewer.errors).toEqual([]);
  });
}
