import { expect, test } from "bun:test";
import { Client } from "../../src/net/internal.ts";
import tag from "../support/tag.ts";

test("time in which a page is busy does not count as the line's delay", () => {
  let [nowMs, line, pings] = [1000, undefined, []];
  const host = {
    name: "test",
    now: () => nowMs,
    random: () => 1,
    settled() {},
    ended() {},
    connect(events) {
      line = events;
      return { send: (text) => pings.push(...[JSON.parse(text)].filter(({ type }) => type === "ping")), close() {} };
    },
  };
  const client = new Client(tag, { room: "busy" }, host);
  line.opened();
  line.received(JSON.stringify({ type: "welcome", player: 0 }));
  /** The line takes 30 ms each way, and the answers are read after `readAfterMs`. */
  function answerPings(readAfterMs) {
    nowMs += readAfterMs;
    for (const { sentAtMs } of pings.splice(0))
      line.received(JSON.stringify({ type: "pong", sentAtMs, relayMs: sentAtMs + 30 }));
  }

  for (let stall = 0; stall < 5; stall++) answerPings(1500);
  expect(client.roundTripMs).toBe(1500);
  answerPings(60);
  expect(client.roundTripMs).toBe(60);
  for (let stall = 0; stall < 5; stall++) answerPings(1500);
  expect(client.roundTripMs).toBe(60);
});
