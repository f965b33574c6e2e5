import { expect, test } from "bun:test";
import { testIn } from "../../support/browsers.ts";
import { useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";
import { gameDoing, IN, traceIn } from "./games.ts";

const makeProject = useProjects();

const run = (name, ...projects) =>
  traceIn(
    name,
    projects.map(({ subject }) => subject),
    1,
  );

for (const name of ["node", "chromium", "firefox", "webkit"]) {
  const testHere = name === "node" ? test : testIn(name);
  testHere(`in ${name}, a hang stops its own run alone, and no run sees another's globals or logs`, async () => {
    const hangs = await gameDoing(makeProject, `while (${IN[name]}) console.log("spinning");`);
    const counts = await gameDoing(
      makeProject,
      `if (${IN[name]}) { score.value = globalThis.runs = (globalThis.runs ?? 0) + 1; console.log('{"value":'); }`,
    );
    const [hung, first, second] = await run(name, hangs, counts, counts);
    expect(hung.stop).toEqual({ reason: "made no progress for 1 s", tick: 5, system: "attempt" });
    expect(first.value.checks).toHaveLength(11);
    expect(second).toEqual(first);
  });
}

testWith("signals")("a game that ends or kills its process stops at its tick", async () => {
  const exits = await gameDoing(makeProject, `if (${IN.node}) process.exit(0);`);
  const kills = await gameDoing(makeProject, `if (${IN.node}) process.kill(process.pid, "SIGKILL");`);
  expect(await run("node", exits, kills)).toEqual([
    { stop: { reason: "ended its process with exit code 0", tick: 5, system: "attempt" } },
    { stop: { reason: "ended its process with SIGKILL", tick: 5, system: "attempt" } },
  ]);
});

test("a game that loads only in Bun stops with the reason", async () => {
  const [{ stop }] = await run("node", await gameDoing(makeProject, "", "globalThis.Bun.nanoseconds();"));
  expect(stop.reason).toMatch(/^did not load: .*nanoseconds/);
});

test("a game that cannot be bundled is refused with the import and its line", async () => {
  const project = await gameDoing(makeProject, "", 'import { Database } from "bun:sqlite"; Database.name;');
  await expect(run("node", project)).rejects.toThrow(/cannot be bundled.*bun:sqlite.*game\.ts:3/);
});
