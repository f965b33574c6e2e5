import { expect, test } from "bun:test";
import { join as joinPath } from "node:path";
import { ROOT, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";
import { failureOf, useSockets } from "./sockets.ts";

const { listen, spawn, startRelay, join, until, open } = useSockets();
const project = useProjects()({
  "player.ts": `
    import { joinRoom } from "ticktape/net";
    import { verifyReplay } from "ticktape/replay";
    import tag from ${JSON.stringify(joinPath(ROOT, "tests/support/tag.ts"))};
    const match = await joinRoom(tag, { url: process.argv[2], room: "lunch & more", config: { ticks: 90 } });
    match.act({ type: "intent", name: "say", payload: { word: match.player } });
    while (match.status !== "ended") {
      match.update();
      await Bun.sleep(16);
    }
    const { player, error, confirmed } = match;
    const words = confirmed.events("said").map(({ payload }) => payload.word).sort();
    const { status } = verifyReplay(tag, match.replay());
    console.log(JSON.stringify({ player, error, words, status, tick: confirmed.tick, hash: confirmed.hash() }));`,
});

test("it prints its address on loopback, and two programs play to the end through it and exit by themselves", async () => {
  const { url } = await startRelay();
  expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
  const players = [0, 1].map(() => spawn([process.execPath, "player.ts", url], { cwd: project.dir }));
  expect(await Promise.all(players.map(({ exited }) => exited))).toEqual([0, 0]);
  const ends = await Promise.all(players.map(({ stdout }) => stdout.json()));
  const shared = { error: null, words: [0, 1], status: "passed", tick: 90, hash: ends[0].hash };
  expect(ends.sort((a, b) => a.player - b.player)).toEqual([0, 1].map((player) => ({ player, ...shared })));
});

testWith("signals").each(["SIGTERM", "SIGINT"])(
  "%s tells the clients, those who wait too, and ends the process",
  async (signal) => {
    const { child, url } = await startRelay();
    const match = await join(url, { players: 1 });
    let isWaiting = false;
    const waiting = failureOf(join(url, { room: "other", onWaiting: () => (isWaiting = true) }));
    await until(() => isWaiting);
    child.kill(signal);
    await until(() => match.status === "ended");
    expect(match.error.message).toContain("the relay has stopped");
    expect(await waiting).toContain("the relay has stopped");
    expect(await child.exited).toBe(0);
  },
);

test("--origin and --limit take effect, and each refusal is logged as plain text", async () => {
  const { child, url } = await startRelay("--origin", "https://game.example", "--limit", "rooms=1", "spectators=0");
  await join(url, { players: 1 });
  expect(await failureOf(join(url, { room: "\u001b[2J" }))).toContain("at its limit of 1 rooms");
  expect(await failureOf(join(url, { spectator: true }))).toContain("its limit of 0 spectators");
  expect((await open(url, { headers: { Origin: "https://game.example" } })).isOpen).toBe(true);
  expect((await open(url, { headers: { Origin: "http://localhost" } })).isOpen).toBe(false);
  child.kill();
  const logged = await child.stderr.text();
  expect(logged).toContain('refused a client of the room "\\u001b[2J": the relay is at its limit of 1 rooms');
  expect(logged).toContain("refused a page at http://localhost");
});

test.each([
  [["--port", "70000"], "--port"],
  [["--port", "0", "--limit", "rooms"], "such as rooms=200"],
  [["--port", "0", "--limit", "room=3"], 'unknown key "room"; use one of: rooms'],
  [["--port", "0", "--limit", "rooms=0"], "limits.rooms must be an integer of at least 1"],
  [["--port", "0", "--origin", "game.example"], "such as https://game.example"],
])("%j is refused with the cause", (flags, cause) => {
  expect(project.run("relay", ...flags)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
});

test("a port that is in use is named", async () => {
  const { port } = new URL(listen({ fetch: () => new Response() }));
  const { code, err } = project.run("relay", "--port", port);
  expect([code, err]).toEqual([2, expect.stringContaining(`cannot listen on port ${port} of 127.0.0.1`)]);
});
