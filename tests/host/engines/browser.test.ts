import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findBrowser, launchBrowser } from "../../../tools/host/engines/browser.ts";
import { testIn } from "../../support/browsers.ts";
import { ROOT, useProjects } from "../../support/project.ts";

const makeProject = useProjects();

test("a path in the config is relative to the project", () => {
  const settings = { browsers: { firefox: basename(process.execPath) }, root: dirname(process.execPath) };
  expect(findBrowser("firefox", settings)).toBe(process.execPath);
});

test("a program that is no browser is refused by its path", async () => {
  await expect(launchBrowser("firefox", process.execPath)).rejects.toThrow(`${process.execPath}, does not start`);
});

function isAlive(pid) {
  try {
    // In a container, nothing may ever reap an orphan that has died.
    if (process.platform === "linux") return !readFileSync(`/proc/${pid}/status`, "utf8").includes("(zombie)");
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

for (const name of ["chromium", "firefox"]) {
  testIn(name)(`${name} draws with WebGL, and leaves no process or file after Ctrl-C`, async () => {
    const project = makeProject({
      "main.ts": `
        import { launchBrowser } from ${JSON.stringify(join(ROOT, "tools/host/engines/browser.ts"))};
        const { browser } = await launchBrowser("${name}");
        const pixel = await (await browser.newPage()).evaluate(() => {
          const gl = document.createElement("canvas").getContext("webgl2");
          if (!gl) return "no WebGL";
          const rgba = new Uint8Array(4);
          gl.clearColor(0, 1, 0, 1);
          gl.clear(gl.COLOR_BUFFER_BIT);
          gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
          return [...rgba];
        });
        process.send({ pixel, pid: browser.process().pid });`,
    });
    const temp = project.path("tmp");
    mkdirSync(temp);
    const { promise, resolve, reject } = Promise.withResolvers();
    const env = { ...project.env, TMPDIR: temp };
    const child = Bun.spawn([process.execPath, project.path("main.ts")], { env, ipc: resolve });
    child.exited.then(() => reject(new Error(`${name} was not launched`)));
    const { pixel, pid } = await promise;
    expect(readdirSync(temp)).toHaveLength(1);
    child.kill("SIGINT");
    await child.exited;
    while (isAlive(pid)) await Bun.sleep(20);
    expect(readdirSync(temp)).toEqual([]);
    expect(pixel).toEqual([0, 255, 0, 255]);
  });
}
