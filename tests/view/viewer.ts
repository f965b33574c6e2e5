/** Runs the real `ticktape view`, and drives its page as a user does. */
import { newLightPage } from "../support/light-page.ts";
import { CLI } from "../support/project.ts";

/** Resolves once the command has printed its URL. */
export async function startView(project, ...args) {
  const child = Bun.spawn([process.execPath, CLI, "view", ...args, "--json"], { cwd: project.dir, env: project.env });
  const { value } = await child.stdout.getReader().read();
  const { url, error } = JSON.parse(new TextDecoder().decode(value));
  if (!url) throw new Error(error);
  return { url, [Symbol.dispose]: () => child.kill() };
}

export async function openViewer(browser, url, options) {
  const page = await newLightPage(browser, options);
  const errors = [];
  // The engine tries eval and does without. Firefox reports even a refusal that was caught.
  page.on("pageerror", ({ message }) => /^Content-Security-Policy:.* eval /.test(message) || errors.push(message));
  await page.setViewport({ width: 1000, height: 640 });
  await page.goto(url);
  await page.waitForSelector('#verdict[aria-busy="false"]');
  // Keeps what a download link would hand to the browser, whose own saving is not under test.
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      window.downloaded = { name: this.download, text: await (await fetch(this.href)).text() };
    };
  });
  const text = (selector) => page.$eval(selector, (element) => element.textContent);
  const shows = (selector, wanted) =>
    page.waitForFunction((s, w) => document.querySelector(s)?.textContent.includes(w), {}, selector, wanted);
  const atTick = (tick) => page.waitForSelector(`.viewer:has([aria-valuenow="${tick}"]):has(aside[aria-busy="false"])`);
  return {
    page,
    errors,
    text,
    shows,
    atTick,
    box: async (selector) => (await page.$(selector)).boundingBox(),
    press: (key) => page.keyboard.press(key),
    tick: () => page.$eval(".ruler", (ruler) => Number(ruler.ariaValueNow)),
    rows: () =>
      page.$$eval(".rows .row", (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent))),
    async goTo(tick) {
      await page.click("#tick");
      await page.$eval("#tick", (input) => input.select());
      await page.keyboard.type(`${tick}\n`);
      await atTick(tick);
    },
    async downloaded() {
      await page.waitForFunction(() => window.downloaded);
      return page.evaluate(() => {
        const file = window.downloaded;
        window.downloaded = undefined;
        return file;
      });
    },
    drop: (name, contents) =>
      page.evaluate(
        (name, contents) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([contents], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        name,
        contents,
      ),
    [Symbol.asyncDispose]: () => page.close(),
  };
}
