/** What the dev page does when the code breaks, and when it changes. */
import { expect } from "bun:test";
import { renameSync } from "node:fs";
import { decodeReplay } from "ticktape/replay";
import { FILES, GAME } from "./dev-project.ts";

export function testEdits({
  test,
  project,
  open,
  openWithPixi,
  waitFor,
  notice,
  state,
  pause,
  dotX,
  ticksPass,
  walk,
  downloadTo,
  reloadBy,
}) {
  test("a crash is exported, reproduced by verify with its stack, and played past once it is fixed", async () => {
    const page = await open("?seed=1");
    await walk();
    await page.keyboard.press("b");
    await waitFor(() => Boolean(ticktape.sim.crash));
    const crashTick = (await state()).tick + 1;
    await downloadTo("bug.replay.json", "#download-report");
    const { code, out } = project.run("verify", "bug.replay.json");
    expect(code).toBe(1);
    expect(out).toContain("the recorded crash happens again");
    expect(out).toMatch(/at explode \(.*game\.ts:\d+/);

    await reloadBy(() => project.write("rules/speed.ts", "export const SPEED = 3;"));
    await notice("resume", "<b>boom</b>");
    await reloadBy(() => project.edit("game.ts", "throw new", "void new"));
    await notice("resume", `carrying on from tick ${crashTick}`);
    await ticksPass(3);
  });

  test("an edit carries on from the same tick, and no broken edit loses the run", async () => {
    const page = await open("?seed=2");
    await walk();
    await pause();
    const [{ tick }, x] = [await state(), await dotX()];
    expect(x).toBeGreaterThan(0);

    project.write("rules/speed.ts", "export const SPEED = ;");
    await notice("build", "rules/speed.ts:1");
    await reloadBy(() => {
      project.write("rules/.swap", "export const SPEED = 2;");
      renameSync(project.path("rules/.swap"), project.path("rules/speed.ts"));
    });
    const doubled = await state();
    expect([doubled.tick, doubled.paused, await dotX()]).toEqual([tick, true, 2 * x]);

    await reloadBy(() => project.write("game.ts", GAME.replace("// more rules", 'end({ result: "loss" });')));
    await notice("resume", "now ends at tick 1");
    await reloadBy(() => project.write("game.ts", `${GAME} throw new Error("at import");`));
    expect(await notice("error", `game.ts:${GAME.split("\n").length}`)).toContain("at import");
    await reloadBy(() => {
      project.write("game.ts", GAME.replace('"move"', '"walk"'));
      project.edit("renderer.ts", "move:", "walk:");
    });
    await notice("resume", '"move"');
    await reloadBy(() => {
      project.write("game.ts", GAME);
      project.edit("renderer.ts", "walk:", "move:");
    });
    await notice("resume", "carrying on");
    expect(await state()).toEqual(doubled);

    await page.keyboard.press("F8");
    await notice("fixture", "Saved");
    const { value: replay } = decodeReplay(project.read("fixtures/replays/dot-one-run-seed-2.replay.json"));
    expect(replay).toMatchObject({ start: null, length: tick, expected: { finalHash: doubled.hash } });
  });

  test("play after inputs that no longer fit outlives the next edit, and the old inputs can be had back", async () => {
    const page = await open("?seed=4");
    await walk();
    await pause();
    const first = await state();
    const rename = (to) => () => {
      project.write("game.ts", GAME.replace('"move"', `"${to}"`));
      project.write("renderer.ts", FILES["renderer.ts"].replace("move:", `${to}:`));
    };
    await reloadBy(rename("walk"));
    await notice("resume", "does not get to");
    await page.keyboard.press("F3");
    await notice("resume", "are dropped");
    await page.click("#notice-resume .choice");
    await waitFor(() => document.querySelector("#notice-resume").textContent.includes("does not get to"));
    await reloadBy(rename("move"));
    expect(await state()).toEqual(first);

    await reloadBy(rename("walk"));
    await page.keyboard.press("F2");
    await walk();
    await pause();
    const [{ tick }, x] = [await state(), await dotX()];
    await reloadBy(() => project.write("rules/speed.ts", "export const SPEED = 2;"));
    expect([(await state()).tick, await dotX()]).toEqual([tick, 2 * x]);
  });

  test("a renderer that throws stops the game at its line, until an edit mends it", async () => {
    const page = await openWithPixi("?seed=3");
    const update = 'update(_, dot) { if (dot.x > 0) throw new Error("no paint"); }, at:';
    await reloadBy(() => project.edit("renderer.ts", "at:", update));
    await page.keyboard.down("ArrowRight");
    expect(await notice("crash", "renderer.ts:10")).toContain("no paint");
    await page.keyboard.up("ArrowRight");
    const stopped = await state();
    await waitFor((text) => document.querySelector("#state").textContent === text, `Stopped at tick ${stopped.tick}`);

    await reloadBy(() => project.edit("renderer.ts", "no paint", "still none"));
    await notice("crash", "still none");
    expect(await state()).toEqual(stopped);
    await reloadBy(() => project.edit("renderer.ts", "throw new", "void new"));
    await notice("resume", `carrying on from tick ${stopped.tick}`);
    await ticksPass(3);
  });
}
