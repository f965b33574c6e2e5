/** Runs a file's tests on one page in each browser, served under the content security policy. */
import { afterAll, describe, expect } from "bun:test";
import { buildForBrowser } from "../../tools/host/pages/build.ts";
import { serve } from "../../tools/host/pages/serve.ts";
import { testIn } from "./browsers.ts";
import { openBrowser } from "./open-browser.ts";

const HTML = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<body><script type="module" src="/page.js"></script>`;

const DOT_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** The members of the default export of `entry` become globals. `problems` gathers uncaught errors and violations. */
export async function openPage(name, entry, { isWhole, newPage = (browser) => browser.newPage() } = {}) {
  const source = `
    import handles from ${JSON.stringify(entry)};
    addEventListener("securitypolicyviolation", (event) => {
      if (event.blockedURI !== "eval") reportError(new Error(event.violatedDirective));
    });
    Object.assign(globalThis, handles, { isLoaded: true });`;
  const [script] = (await buildForBrowser(entry, source)).outputs;
  const files = {
    "/page.js": [script, "text/javascript"],
    "/dot.png": [Buffer.from(DOT_PNG, "base64"), "image/png"],
  };
  const server = serve({
    port: 0,
    handle({ url }) {
      const [body, type] = files[new URL(url).pathname] ?? [HTML, "text/html"];
      return new Response(body, { headers: { "Content-Type": type } });
    },
  });
  const { browser, close } = await openBrowser(name, { isWhole });
  const page = await newPage(browser);
  const problems = [];
  // Libraries try eval and do without. Firefox reports even a refusal that was caught; one that is not is an EvalError.
  page.on("pageerror", ({ message }) => /^Content-Security-Policy:.* eval /.test(message) || problems.push(message));
  await page.goto(server.url.href);
  await until(page, () => globalThis.isLoaded).catch(() => problems.push("the page did not load"));
  return { page, problems, close: () => Promise.all([close(), server.stop(true)]) };
}

/** Waits until `condition`, which runs in the page, holds. */
export async function until(page, condition, ...args) {
  const deadline = Date.now() + 30_000;
  while (!(await page.evaluate(condition, ...args))) {
    if (Date.now() > deadline) throw new Error(`never held: ${condition}`);
    await Bun.sleep(20);
  }
}

/** `declare` gets a `test` whose body gets the page, after `prepare` has. Any problem on the page fails it. */
export function inBrowsers(entry, { prepare, newPage }, declare) {
  for (const name of ["chromium", "firefox"]) {
    describe(name, () => {
      let opening = null;
      afterAll(async () => (await opening)?.close());
      declare((title, body) =>
        testIn(name)(title, async () => {
          opening ??= openPage(name, entry, { newPage });
          const { page, problems } = await opening;
          expect(problems.splice(0)).toEqual([]);
          await prepare?.(page);
          await body(page);
          expect(problems.splice(0)).toEqual([]);
        }),
      );
    });
  }
}
