/** Tests that need a browser are skipped without it, with a line that says so. In CI on Linux they run, and fail. */
import { findBrowser } from "../../tools/host/engines/find-browser.ts";
import { testUnless } from "./systems.ts";

/** Stands in for `test`, as in `testIn("chromium", "firefox")("draws the same", () => {})`. */
export function testIn(...browsers) {
  if (process.env.CI !== "true") return testUnless(browsers.flatMap(whyMissing));
  return testUnless(process.platform === "linux" ? [] : ["in CI, only the Linux job sets browsers up to draw"]);
}

function whyMissing(browser) {
  try {
    findBrowser(browser);
    return [];
  } catch (error) {
    return [error.message];
  }
}

/** Where Chromium's headless shell is installed, the tools and most tests take that. This is the browser that has windows. */
export const wholeChromium = () => findBrowser("chromium").filter((path) => !path.includes("headless-shell"));
