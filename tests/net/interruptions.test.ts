import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { internalsOf } from "../../src/core/internal.ts";
import { giveFrame } from "../../src/net/client/give-frame.ts";
import { Link } from "../../src/net/client/link.ts";
import tag from "../support/tag.ts";
import { room } from "./room.ts";

test.each([
  ["has reached the relay", 500, 0],
  ["has reached the relay, and the line is long down", 500, 4000],
  ["is lost on its way", 20, 0],
])("a button that is held across a dropped line is pressed once, if the press %s", (_, afterMs, downMs) => {
  const { network, clients, matches } = room();
  matches[1].act({ type: "press", name: "jump" });
  network.run(afterMs);
  clients[1].drop(downMs);
  network.settle();
  for (const type of ["release", "press"]) matches[1].act({ type, name: "jump" });
  network.settle();
  const jumps = matches[0].replay().actions.filter(({ name }) => name === "jump");
  expect(jumps.map(({ type }) => type)).toEqual(["press", "release", "press"]);
});

test("a player who comes holds nothing of what the state held for that seat", () => {
  const sim = internalsOf(createSim(tag, { seed: 1 }));
  for (const player of [0, 1]) {
    sim.press("jump", player);
    sim.setAxis("move", 1, player);
  }
  sim.step();
  giveFrame(sim, [{ player: 1, isAway: false }]);
  sim.step();
  expect(sim.controls.held().map(({ name, player }) => `${name} ${player}`)).toEqual(["jump 0", "move 0"]);
});

/** A link that has been let in at time 0. */
function linked() {
  const line = { nowMs: 0, connectedAtMs: [], ending: undefined };
  const host = {
    now: () => line.nowMs,
    connect(events) {
      line.connectedAtMs.push(line.nowMs);
      line.hear = (type) => events.received(JSON.stringify({ type }));
      return { send() {}, close() {} };
    },
  };
  const link = new Link(host, { received() {}, interrupted() {}, ended: () => (line.ending = line.nowMs) });
  line.pulseAfter = (ms) => {
    line.nowMs += ms;
    link.pulse(line.nowMs);
  };
  line.hear("welcome");
  line.hear("start");
  return line;
}

test("with one pulse a minute, a silent line is made again while the seat is kept, and given up in the end", () => {
  const line = linked();
  for (let minute = 0; minute < 10; minute++) line.pulseAfter(60_000);
  expect([line.connectedAtMs, line.ending]).toEqual([[0, 120_000, 180_000], 240_000]);
});

test("a page that is busy again and again keeps a line whose messages have waited for it", () => {
  const line = linked();
  for (let stall = 0; stall < 3; stall++) {
    line.pulseAfter(8000);
    line.hear("frames");
  }
  expect(line.connectedAtMs).toEqual([0]);
});

test.each([3000, 60_000])(
  "after a sleep of %d ms, in which its clock stood still, a client shows the present",
  (ms) => {
    const { network, clients, matches } = room();
    network.run(15_000);
    clients[1].sleep(ms);
    network.run(ms + 1200);
    expect(matches[1].status).toBe("playing");
    expect(Math.abs(matches[1].sim.tick - matches[0].sim.tick)).toBeLessThan(5);
  },
);
