/** Each example on a page as wide as a phone: it can be read there, and played by touch as its hint says. */

import { expect } from "bun:test";
import { join } from "node:path";
import { newLightPage } from "../support/light-page.ts";
import { inBrowsers } from "../support/page.ts";

const start = (page, name) => page.evaluate((name) => start(name), name);
const shown = (page) => page.evaluate(() => texts());
const find = async (page, label) => (await shown(page)).find(({ text }) => text === label).at;
const stepDeck = (page) => page.evaluate(() => step() ?? table());
const run = (page, ticks) => page.evaluate((ticks) => step(ticks), ticks);
const placeOf = (page, name) => page.evaluate((name) => placeOf(name), name);
const emitted = (page, ...types) => page.evaluate((types) => types.map(emitted), types);
const cardAt = (slot) => [52 + 96 * slot, 220];

const LEFT = [100, 150];
const RIGHT = [290, 150];

/** All that shows is large enough and speaks of fingers, not keys. */
async function expectHint(page, hint) {
  const texts = await shown(page);
  expect(texts.filter(({ size, fits }) => size < 11 || !fits)).toEqual([]);
  const words = texts.map(({ text }) => text).join("\n");
  expect(words).toMatch(hint);
  expect(words).not.toMatch(/←|key|space|shift|mouse|click/i);
}

async function open(page, name, hint) {
  await start(page, name);
  await expectHint(page, hint);
}

/** Leaves the finger down. */
async function drag(page, [x, y], [across, down]) {
  const finger = await page.touchscreen.touchStart(x, y);
  await finger.move(x + across, y + down);
  // A browser gives the page its moves with the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return finger;
}

async function hold(page, from, by) {
  const finger = await drag(page, from, by);
  await run(page, 3);
  await finger.end();
}

/** With the first reward taken, so that there is a hand to play. */
async function startDay(page) {
  await start(page, "deck");
  await page.keyboard.press("Digit1");
  return stepDeck(page);
}

inBrowsers(
  join(import.meta.dir, "phone-page.ts"),
  { newPage: (browser) => newLightPage(browser, { isSeen: true }) },
  (test) => {
    test("the arena is played by two thumbs", async (page) => {
      await open(page, "arena", /Drag on the left to move, on the right to fire\nTap right to dash as you move/);
      const { x } = await placeOf(page, "Player");
      const mover = await drag(page, LEFT, [-50, 0]);
      const gunner = await drag(page, RIGHT, [0, -50]);
      await run(page, 2);
      await gunner.end();
      await run(page, 1);
      expect((await placeOf(page, "Player")).x).toBeLessThan(x);
      expect(await emitted(page, "shot", "dash")).toEqual([1, 0]);
      await page.touchscreen.tap(...RIGHT);
      await run(page, 1);
      await mover.end();
      expect(await emitted(page, "dash")).toEqual([1]);
    });

    test("the arena's shop sells for a tap or a click, and not for a right-click", async (page) => {
      await open(page, "arena", /above to buy/);
      const pending = () => page.evaluate(() => session.sim.controls.pending.map(({ name }) => name));
      const rapid = await find(page, "Rapid");
      await page.mouse.click(...rapid, { button: "right" });
      expect(await pending()).toEqual([]);
      await page.mouse.click(...rapid);
      await page.touchscreen.tap(...rapid);
      expect(await pending()).toEqual(["buy", "buy"]);
    });

    for (const [name, hint, mover] of [
      ["coins", /dragging sideways/, "Player"],
      ["template", /Drag to catch/, "Basket"],
    ]) {
      test(`${name} is played by dragging`, async (page) => {
        await open(page, name, hint);
        const { x } = await placeOf(page, mover);
        await hold(page, LEFT, [50, 0]);
        expect((await placeOf(page, mover)).x).toBeGreaterThan(x);
      });
    }

    test("rocks is flown on the left, and fires on the right", async (page) => {
      await open(page, "rocks", /left: sideways to turn, up to thrust\nHold on the right to fire/);
      const after = async (...gesture) => {
        const before = await page.evaluate(() => space());
        await hold(page, ...gesture);
        const { ship, shots } = await page.evaluate(() => space());
        return { turn: Math.sign(ship.angle - before.ship.angle), thrusts: ship.isThrusting, shots: shots.length };
      };
      expect(await after(LEFT, [-40, 0])).toEqual({ turn: -1, thrusts: false, shots: 0 });
      expect(await after(LEFT, [40, 0])).toEqual({ turn: 1, thrusts: false, shots: 0 });
      expect(await after(LEFT, [0, -40])).toEqual({ turn: 0, thrusts: true, shots: 0 });
      expect(await after(RIGHT, [0, 0])).toEqual({ turn: 0, thrusts: false, shots: 1 });
    });

    test("topple fires at a tap", async (page) => {
      await open(page, "topple", /Tap the towers/);
      await page.touchscreen.tap(...RIGHT);
      await run(page, 1);
      expect(await emitted(page, "shot")).toEqual([1]);
      // The view is 480 wide.
      const { x } = await page.evaluate(() => session.sim.controls.held().find(({ name }) => name === "aim"));
      expect(x).toBeCloseTo((RIGHT[0] * 480) / 390, 0);
    });

    test("in the colony a drag marks cells, or erases them while Erase is on", async (page) => {
      // Far from the camp, so that no miner takes a mark.
      const marksAfterDrag = async () => {
        await (await drag(page, [10, 40], [14, 7])).end();
        await run(page, 1);
        return page.evaluate(() => marks());
      };
      const tapErase = async () => page.touchscreen.tap(...(await find(page, "Erase")));
      await open(page, "colony", /Drag a box/);
      expect(await marksAfterDrag()).toBe(6);
      await tapErase();
      expect(await marksAfterDrag()).toBe(0);
      await expectHint(page, /Drag a box over marks to erase/);
      await tapErase();
      expect(await marksAfterDrag()).toBe(6);
      await (await drag(page, [195, 140], [60, 7])).end();
      await run(page, 1);
      await expectHint(page, /Press Erase to take marks away/);
    });

    test("in the deck a tap chooses a card", async (page) => {
      await open(page, "deck", /Choose a card/);
      await page.touchscreen.tap(...(await find(page, "Hot stew")));
      await run(page, 1);
      await expectHint(page, /Sleep/);
    });

    test("in the deck a right-click ends no day, and a double click ends one", async (page) => {
      const { day } = await startDay(page);
      const sleep = await find(page, "Sleep");
      await page.mouse.click(...sleep, { button: "right" });
      expect((await stepDeck(page)).day).toBe(day);
      await page.evaluate(() => {
        // A tick runs between the two clicks, as it does in play.
        addEventListener("pointerup", () => step(), { once: true });
        // However slow the machine is, they are a double click.
        const quick = (event) => Object.defineProperty(event, "timeStamp", { value: -1000 });
        addEventListener("pointerdown", quick, { capture: true });
        addEventListener("dblclick", () => removeEventListener("pointerdown", quick, { capture: true }));
      });
      await page.mouse.click(...sleep, { count: 2 });
      expect((await stepDeck(page)).day).toBe(day + 1);
    });

    test("in a paused deck, taps wait in view and play the cards that were tapped", async (page) => {
      const { hand, day } = await startDay(page);
      for (const at of [cardAt(0), cardAt(2), await find(page, "Sleep")]) await page.touchscreen.tap(...at);
      await page.evaluate(() => session.picture.draw({ alpha: 1, delta: 0 }));
      expect((await shown(page)).map(({ text }) => text)).toEqual(expect.arrayContaining(["next", "2nd", "3rd"]));
      expect((await stepDeck(page)).played).toBe(hand[0]);
      expect(await stepDeck(page)).toEqual({ hand: hand[1] + hand[3], played: hand[0] + hand[2], day });
      expect((await stepDeck(page)).day).toBe(day + 1);
    });

    test("while a replay plays, the deck shows no move as waiting", async (page) => {
      await startDay(page);
      await page.evaluate(() => session.sim.takeInputFrom("replay"));
      await page.mouse.click(...cardAt(1));
      await page.evaluate(() => session.picture.draw({ alpha: 1, delta: 0 }));
      expect((await shown(page)).map(({ text }) => text)).not.toContain("next");
    });
  },
);
