/** Tests that need a browser are skipped without it, with a line that says so. Under CI=true they run, and fail. */
import { test } from "bun:test";
import { findBrowser } from "../../tools/host/engines/find-browser.ts";

/** Stands in for `test`, as in `testIn("chromium", "firefox")("draws the same", () => {})`. */
export function testIn(...browsers) {
  const reasons = process.env.CI === "true" ? [] : browsers.flatMap(whyMissing);
  if (reasons.length === 0) return test;
  return (name, ...rest) => {
    console.warn(`skipped "${name}": ${reasons.join("; ")}`);
    test.skip(name, ...rest);
  };
}

function whyMissing(browser) {
  try {
    findBrowser(browser);
    return [];
  } catch (error) {
    return [error.message];
  }
}
