/** One browser, one server and one tab, which all tests of the dev page share, and the ways to work it. */
import { afterAll } from "bun:test";
import { testIn } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { openBrowser } from "../support/open-browser.ts";
import { useProjects } from "../support/project.ts";
import { FILES, PIXI_FILES, runDev, until, withPixi } from "./dev-project.ts";

export function useDevPage(browser) {
  const test = testIn(browser);
  let [launched, server, page] = [];
  afterAll(async () => {
    server?.stop();
    await launched?.close();
  });
  const project = withPixi(useProjects()(FILES));

  /** A reload may cut a question short, and then it is asked again. */
  const waitFor = (ask, ...args) => until(() => page.evaluate(ask, ...args).catch(() => undefined));
  const notice = (topic, text) =>
    waitFor(
      (id, wanted) => window.notices.findLast((seen) => seen.id === id && seen.text.includes(wanted))?.text,
      `notice-${topic}`,
      text,
    );
  const state = () =>
    page.evaluate(() => ({ tick: ticktape.sim.tick, hash: ticktape.sim.hash(), paused: ticktape.driver.paused }));
  const pause = () => page.evaluate(() => ticktape.driver.pause());
  const dotX = () => page.evaluate(() => JSON.stringify(ticktape.sim.snapshot()).match(/"x":(\d+)/)[1]).then(Number);
  const ticksPass = async (ticks) => waitFor((goal) => ticktape.sim.tick >= goal, (await state()).tick + ticks);

  function watchPage() {
    Object.assign(window, { violations: [], notices: [], downloads: [] });
    addEventListener("securitypolicyviolation", ({ lineNumber }) => violations.push(lineNumber));
    // Good news fades, perhaps before a busy machine looks.
    new MutationObserver(() => {
      for (const { id, textContent } of document.querySelectorAll(".notice")) notices.push({ id, text: textContent });
    }).observe(document, { childList: true, subtree: true });
    HTMLAnchorElement.prototype.click = function () {
      downloads.push(this.href);
    };
  }

  const [open, openWithPixi] = [FILES, PIXI_FILES].map((files) => (query, viewport) => openOn(files, query, viewport));

  async function openOn(files, query, viewport = { width: 860, height: 620 }) {
    if (!page) {
      [launched, server] = await Promise.all([openBrowser(browser), runDev(project)]);
      page = await newLightPage(launched.browser);
      await page.evaluateOnNewDocument(watchPage);
    }
    await page.goto("about:blank");
    await page.setViewport(viewport);
    // Any write costs the server a new bundle.
    for (const [name, text] of Object.entries(files)) {
      if (!project.has(name) || project.read(name) !== text) project.write(name, text);
    }
    await page.goto(server.page + query);
    await waitFor(() => Boolean(window.ticktape || document.querySelector("#notice-error")));
    return page;
  }

  async function walk() {
    await page.keyboard.down("ArrowRight");
    await ticksPass(10);
    await page.keyboard.up("ArrowRight");
    await ticksPass(2);
  }

  async function downloadTo(name, button) {
    await page.click(button);
    await waitFor(() => downloads.length);
    project.write(name, await page.evaluate(async () => (await fetch(downloads.pop())).text()));
  }

  /** Makes the edit, and waits for the page that has the new code. */
  async function reloadBy(edit) {
    await page.evaluate(() => Object.assign(window, { isOld: true }) && undefined);
    await edit();
    await waitFor(() => !window.isOld && Boolean(window.ticktape || document.querySelector("#notice-error")));
  }

  return {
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
  };
}
