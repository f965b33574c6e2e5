import { expect, test } from "bun:test";
import { HELLO, useSockets } from "./sockets.ts";

const { serveRelay, join, until, open, lineTo } = useSockets();
const say = (word, text = "") => ({ type: "intent", name: "say", payload: { word, text } });
const wordsOf = (match) => match.confirmed.events("said").map(({ payload }) => payload.word);

async function expectToGoOn(match) {
  const tick = match.confirmedTick;
  await until(() => match.confirmedTick > tick + 5);
  expect([match.status, match.error, match.desync]).toEqual(["playing", null, null]);
}

test.each([
  ["a message over the limit", "界".repeat(6000), "a message of 18000 bytes is over the limit of 16384"],
  ["a binary message", Buffer.from('{"type":"leave"}'), "a message must be text, not binary"],
])("a client that sends %s is refused with the reason", async (_, message, reason) => {
  const { url } = serveRelay();
  const match = await join(url, { startWith: 1 });
  const { socket, heard, closed } = await open(`${url}/?room=r`);
  socket.send(JSON.stringify(HELLO));
  socket.send(message);
  expect(await closed).toBe(1008);
  expect([heard[0], heard.at(-1)]).toEqual([
    { type: "welcome", player: 1 },
    { type: "farewell", kind: "refused", reason },
  ]);
  await expectToGoOn(match);
});

test("a message larger than any state is not even read", async () => {
  const { relay, url } = serveRelay();
  const match = await join(url, { players: 1 });
  const { socket, heard, closed } = await open(`${url}/?room=r`);
  socket.send("x".repeat(4 * 1024 * 1024 + 1));
  await closed;
  expect([heard, relay.connections]).toEqual([[], 1]);
  await expectToGoOn(match);
});

test("a client that does not read is dropped, and the match goes on", async () => {
  const { url, logged } = serveRelay({ limits: { unreadBytes: 100_000, bytesPerSecond: 1e8, silentSeconds: 60 } });
  const match = await join(url, { players: 3, startWith: 1 });
  const line = await lineTo(url);
  const [loud, deaf] = [await open(`${url}/?room=r`), await open(`${line.url}/?room=r`)];
  for (const [index, { socket, heard }] of [loud, deaf].entries()) {
    socket.send(JSON.stringify({ ...HELLO, secret: String(index).repeat(32) }));
    await until(() => heard.length > 0);
  }
  line.stopReading();
  // The system's own buffers take some megabytes first, which is more than a real client sends.
  let number = 0;
  await until(() => {
    while (number < wordsOf(match).length + 60)
      loud.socket.send(
        JSON.stringify({ type: "actions", number: ++number, tick: 0, actions: [say(0, "x".repeat(15_000))] }),
      );
    return logged.length > 0;
  });
  expect(logged).toEqual([expect.stringContaining("too slow: it has over 100000 bytes left to read")]);
  await expectToGoOn(match);
  expect(match.seats).toEqual([true, true, false]);
});

test("after a broken socket a player returns to its seat, and each action is taken once", async () => {
  const { url } = serveRelay();
  const line = await lineTo(url);
  const steady = await join(url, { startWith: 1 });
  const shaky = await join(line.url);
  let word = 0;
  function talkUntil(isDone) {
    return until(() => {
      shaky.act(say(word++));
      return isDone();
    });
  }
  for (let times = 0; times < 3; times++) {
    const tick = shaky.confirmedTick;
    await talkUntil(() => shaky.confirmedTick > tick + 10);
    line.cut();
    await talkUntil(() => shaky.status === "reconnecting");
    await talkUntil(() => shaky.status === "playing");
  }
  await until(() => [steady, shaky].every((match) => wordsOf(match).at(-1) === word - 1));
  for (const match of [steady, shaky]) expect(wordsOf(match)).toEqual(Array.from({ length: word }, (_, n) => n));
  expect([shaky.player, steady.confirmed.events("left").length]).toEqual([1, 4]);
  await expectToGoOn(shaky);
});

test("what a player gives just before leaving still counts", async () => {
  const { url } = serveRelay();
  const [stays, goes] = await Promise.all([join(url), join(url)]);
  goes.act(say(7));
  goes.leave();
  await until(() => stays.confirmed.events("left").length > 0);
  expect(wordsOf(stays)).toEqual([7]);
});
