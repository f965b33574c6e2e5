import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { launchBrowser } from "../../../tools/host/engines/browser.ts";
import { findBrowser } from "../../../tools/host/engines/find-browser.ts";
import { testIn, wholeChromium } from "../../support/browsers.ts";
import { ROOT, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";
import { writeProgram } from "./games.ts";

const makeProject = useProjects();

test("a path in the config is relative to the project", () => {
  const settings = { browsers: { firefox: basename(process.execPath) }, root: dirname(process.execPath) };
  expect(findBrowser("firefox", settings)).toEqual([process.execPath]);
});

test("a program that is no browser is refused by its path", async () => {
  await expect(launchBrowser("firefox", [process.execPath])).rejects.toThrow(`${process.execPath}, does not start`);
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

for (const [name, title = name] of [["chromium"], ["chromium", "the whole of chromium"], ["firefox"]]) {
  testIn(name)(`${title} draws with WebGL, and leaves no process or file after Ctrl-C`, async () => {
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
    const env = { ...project.env, TMPDIR: temp, ...(title !== name && { TICKTAPE_CHROMIUM: wholeChromium()[0] }) };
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

/** What `expression` gives in a process that has `env`, with this folder's functions in scope. */
function valueWith(env, expression) {
  const from = (file) => JSON.stringify(join(ROOT, "tools/host/engines", file));
  const code = `
    import { findBrowser } from ${from("find-browser.ts")};
    import { openEngines } from ${from("open-engines.ts")};
    console.log(JSON.stringify(await (${expression})));`;
  return JSON.parse(Bun.spawnSync([process.execPath, "-e", code], { env, stderr: "inherit" }).stdout);
}

testIn("chromium")("a browser that does not start gives way to the next, unless the user named it", () => {
  const project = makeProject();
  writeProgram(project, "bin/chromium", "echo No usable sandbox >&2; exit 1");
  writeProgram(
    project,
    "bin/google-chrome",
    `PATH='${process.env.PATH}' exec '${findBrowser("chromium").at(-1)}' "$@"`,
  );
  const env = { ...project.env, PATH: project.path("bin"), TICKTAPE_CHROMIUM: "" };
  const open = `openEngines(["chromium"], {}).then(([engine]) => engine.close().then(() => "opened"), String)`;
  expect(valueWith(env, open)).toBe("opened");
  expect(valueWith({ ...env, TICKTAPE_CHROMIUM: "chromium" }, open)).toContain("bin/chromium, does not start");
});

testWith("sh")("Edge is found in Windows' program folders, after Chrome", () => {
  const project = makeProject();
  const programs = ["user/Google/Chrome/Application/chrome.exe", "x86/Microsoft/Edge/Application/msedge.exe"];
  for (const program of programs) writeProgram(project, program, "");
  const env = { PATH: project.dir, "PROGRAMFILES(X86)": project.path("x86"), LOCALAPPDATA: project.path("user") };
  expect(valueWith(env, 'findBrowser("chromium")').slice(-2)).toEqual(programs.map((program) => project.path(program)));
});
