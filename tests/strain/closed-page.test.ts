import { expect } from "bun:test";
import { join } from "node:path";
import { testIn } from "../support/browsers.ts";
import { openPage, until } from "../support/page.ts";

const LENGTH = 8e6;

/** Runs in the page. The time of a save is its round, so that the list and the text can be seen to agree. */
function startSaving(round, length) {
  Date.now = () => round;
  game.text = String(round).repeat(length);
  globalThis.saving = slots.save("slot");
}

async function readSlot(length) {
  await slots.load("slot");
  const [{ savedAt }] = (await slots.list()).value;
  return { round: savedAt, isWhole: game.text === String(savedAt).repeat(length) };
}

testIn("chromium")("a page that is closed as it saves leaves the old save or the new one", async () => {
  const { page: first, close } = await openPage("chromium", join(import.meta.dir, "slots-page.ts"), { isWhole: true });
  async function open() {
    const page = await first.browser().newPage();
    await page.goto(first.url());
    await until(page, () => globalThis.isLoaded);
    return page;
  }
  try {
    let page = await open();
    await page.evaluate(startSaving, 0, LENGTH);
    await page.evaluate(() => saving);
    let kept = 0;
    for (const [index, delayMs] of [0, 5, 20, 60, 200].entries()) {
      await page.evaluate(startSaving, index + 1, LENGTH);
      await Bun.sleep(delayMs);
      await page.close();
      page = await open();
      const { round, isWhole } = await page.evaluate(readSlot, LENGTH);
      expect(isWhole).toBe(true);
      expect([kept, index + 1]).toContain(round);
      kept = round;
    }
  } finally {
    await close();
  }
});
