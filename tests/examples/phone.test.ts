import { expect } from "bun:test";
import { join } from "node:path";
import { inBrowsers } from "../support/page.ts";

const start = (page, name) => page.evaluate((name) => start(name), name);
const shown = (page) => page.evaluate(() => texts());
const find = async (page, label) => (await shown(page)).find(({ text }) => text === label).at;
const stepDeck = (page) => page.evaluate(() => step() ?? table());
const cardAt = (slot) => [52 + 96 * slot, 220];

/** With the first reward taken, so that there is a hand to play. */
async function startDay(page) {
  await start(page, "deck");
  await page.keyboard.press("Digit1");
  return stepDeck(page);
}

inBrowsers(
  join(import.meta.dir, "phone-page.ts"),
  () => {},
  (test) => {
    test("the arena's shop sells for a click, and not for a right-click", async (page) => {
      await start(page, "arena");
      const pending = () => page.evaluate(() => session.sim.controls.pending.map(({ name }) => name));
      const rapid = await find(page, "Rapid");
      await page.mouse.click(...rapid, { button: "right" });
      expect(await pending()).not.toContain("buy");
      await page.mouse.click(...rapid);
      expect(await pending()).toContain("buy");
    });

    for (const name of ["arena", "coins", "template", "deck"]) {
      test(`${name} can be read on a phone, and speaks of fingers, not keys`, async (page) => {
        await (name === "deck" ? startDay(page) : start(page, name));
        const texts = await shown(page);
        expect(texts.filter(({ size, fits }) => size < 11 || !fits)).toEqual([]);
        const words = texts.map(({ text }) => text).join("\n");
        expect(words).toMatch(name === "deck" ? /Sleep/ : /drag/i);
        expect(words).not.toMatch(/←|key|space/i);
      });
    }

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
      await page.evaluate(() => Object.assign(session.sim, { ignoresInput: true }).tick);
      await page.mouse.click(...cardAt(1));
      await page.evaluate(() => session.picture.draw({ alpha: 1, delta: 0 }));
      expect((await shown(page)).map(({ text }) => text)).not.toContain("next");
    });
  },
);
