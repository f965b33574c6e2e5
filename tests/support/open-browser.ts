/** A browser for one test file, with no page, cookie or storage of another's. */

import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "puppeteer-core";
import { attempt } from "../../src/values/internal.ts";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { wholeChromium } from "./browsers.ts";

/** Each test file has fresh modules and globals, so what one leaves for the next is on disk. */
const KEPT = join(tmpdir(), `ticktape-firefox-${process.pid}.json`);
const readKept = () => JSON.parse(readFileSync(KEPT, "utf8"));

/** Firefox is slow to start, so the files that one process runs take turns in one. Close it before opening it again. */
export async function openBrowser(name, { isWhole = false } = {}) {
  if (name !== "firefox") return launchBrowser(name, isWhole ? wholeChromium() : undefined);
  if (!existsSync(KEPT) || !attempt(() => process.kill(readKept().pid, 0)).ok) {
    await Bun.$`${process.execPath} ${join(import.meta.dir, "firefox-keeper.ts")} ${process.pid} ${KEPT}`;
  }
  const firefox = await connect({
    browserWSEndpoint: readKept().address,
    protocol: "webDriverBiDi",
    protocolTimeout: 0,
    networkEnabled: false,
  });
  const context = await firefox.createBrowserContext();
  return { browser: context, close: () => context.close().finally(() => firefox.disconnect()) };
}
