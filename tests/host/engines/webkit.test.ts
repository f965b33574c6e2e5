import { expect } from "bun:test";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { attempt } from "../../../src/values/internal.ts";
import { testIn } from "../../support/browsers.ts";
import { CLI, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";
import { gameDoing, IN, writeProgram } from "./games.ts";

const makeProject = useProjects();

/** These tests read /proc, and are about the display that Linux needs. */
const testOnLinux = process.platform === "linux" ? testIn("webkit") : testWith("linux");

async function projectDoing(body) {
  const project = await gameDoing(makeProject, body);
  mkdirSync(project.path("tmp"));
  Object.assign(project.env, { TMPDIR: project.path("tmp"), DISPLAY: "", WAYLAND_DISPLAY: "" });
  return project;
}

/** The command line of each process that has inherited the project's temporary folder. */
function processesOf(project) {
  return readdirSync("/proc").flatMap((pid) => {
    let found = [];
    attempt(() => {
      if (readFileSync(`/proc/${pid}/environ`, "utf8").includes(`TMPDIR=${project.path("tmp")}`))
        found = [readFileSync(`/proc/${pid}/cmdline`, "utf8")];
    });
    return found;
  });
}

async function until(holds) {
  for (let left = 400; left > 0 && !holds(); left--) await Bun.sleep(50);
}

async function expectNothingLeft(project) {
  await until(() => processesOf(project).length === 0);
  expect(processesOf(project)).toEqual([]);
  expect(readdirSync(project.path("tmp"))).toEqual([]);
}

testOnLinux("a difference in webkit has its tick and system, and the audit leaves nothing behind", async () => {
  const project = await projectDoing(`if (${IN.webkit}) score.value = 1;`);
  expect(project.json("audit", "--engines", "webkit")).toMatchObject({
    code: 1,
    results: [{ findings: [{ kind: "mismatch", when: ["in webkit"], tick: 5, system: "attempt" }] }],
  });
  await expectNothingLeft(project);
});

testOnLinux("webkit, its driver and its display do not outlive a killed command", async () => {
  const project = await projectDoing(`while (${IN.webkit});`);
  const command = Bun.spawn([process.execPath, CLI, "audit", "--engines", "webkit", "--timeout", "50"], {
    cwd: project.dir,
    env: project.env,
  });
  await until(() => processesOf(project).join().includes("WebKitWebProcess"));
  const running = processesOf(project).join();
  command.kill("SIGKILL");
  for (const program of ["Xvfb", "WebKitWebDriver", "WebKitWebProcess"]) expect(running).toContain(program);
  await expectNothingLeft(project);
});

testOnLinux("a missing driver or display says what to install, and a broken driver says why", async () => {
  const project = await projectDoing("");
  Object.assign(project.env, { PATH: project.path("bin"), TICKTAPE_WEBKIT: "" });
  const expectError = (words) =>
    expect(project.run("audit", "--engines", "webkit")).toMatchObject({ code: 2, err: expect.stringContaining(words) });
  expectError("apt install webkit2gtk-driver");
  writeProgram(project, "bin/WebKitWebDriver", "echo a library is missing >&2; exit 3");
  expectError("install Xvfb");
  project.env.WAYLAND_DISPLAY = "unused";
  expectError("a library is missing");
  await expectNothingLeft(project);
});
