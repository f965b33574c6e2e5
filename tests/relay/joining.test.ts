import { expect, test } from "bun:test";
import { createRelay } from "ticktape/relay";
import { failureOf, freePort, HELLO, useSockets } from "./sockets.ts";

const { listen, serveRelay, join, until, open } = useSockets();

test("a refusal reaches the caller with its reason", async () => {
  const { url } = serveRelay({ limits: { connections: 2 } });
  await join(url, { players: 1, build: "é" });
  expect(await failureOf(join(url, { build: "b" }))).toBe(
    `relay-refused: the relay refused this client: the room's build is "é", and this client's is "b"`,
  );
  expect(await failureOf(join(url, { build: "é" }))).toContain("all 1 seats of the room are taken");
  await join(url, { build: "é", spectator: true });
  expect(await failureOf(join(url, { room: "other" }))).toBe(
    "connection-lost: no connection to the relay: the relay is at its limit of 2 connections",
  );
});

test("a relay that has stopped lets nobody in", async () => {
  const { relay, url } = serveRelay();
  relay.stop();
  expect(await failureOf(join(url, { players: 1 }))).toContain("the relay has stopped");
});

test("an address with no relay behind it is an error that says so", async () => {
  const nobody = `ws://127.0.0.1:${freePort()}`;
  const page = listen({ fetch: () => new Response("a page") });
  const echo = listen({
    fetch: (request, server) => void server.upgrade(request),
    websocket: { message: (socket, text) => void socket.send(text) },
  });
  for (const url of [nobody, page])
    expect(await failureOf(join(url))).toStartWith(`connection-lost: no connection to the relay: ${url} cannot be`);
  expect(await failureOf(join(echo))).toContain("what answered is not a ticktape relay");
  expect(await failureOf(join("127.0.0.1:1"))).toContain("the relay's address, such as ws://127.0.0.1:8426");
});

test("a request that is no socket is told what it has reached", async () => {
  const answer = await fetch(serveRelay().url.replace("ws", "http"));
  expect([answer.status, await answer.text()]).toEqual([426, "this is a ticktape relay: connect with joinRoom"]);
});

test("a signal gives up the wait and the seat, and does nothing to a match that has begun", async () => {
  const { relay, url } = serveRelay();
  const [reason, waiting, playing] = [new Error("enough"), new AbortController(), new AbortController()];
  const caught = (joining) => joining.catch((error) => error);
  expect(await caught(join(url, { signal: AbortSignal.abort(reason) }))).toBe(reason);
  expect(await caught(join(url, { signal: waiting.signal, onWaiting: () => waiting.abort(reason) }))).toBe(reason);
  await until(() => relay.rooms + relay.connections === 0);

  const match = await join(url, { players: 1, signal: playing.signal });
  playing.abort();
  await until(() => match.confirmedTick > 5);
  expect(match.status).toBe("playing");
});

test.each([
  [undefined, ["http://localhost:5173", "https://127.0.0.1", "http://[::1]:80"], ["https://game.example", "null"]],
  [
    ["https://Game.example:443/play/", "capacitor://localhost"],
    ["https://game.example", "capacitor://localhost"],
    ["http://game.example", "https://game.example:8443", "https://game.example.example", "http://localhost"],
  ],
])("with the origins %j, only the right pages connect", async (origins, allowed, refused) => {
  const { url, logged } = serveRelay({ origins });
  const opened = [];
  for (const Origin of [...allowed, ...refused])
    if ((await open(url, { headers: { Origin } })).isOpen) opened.push(Origin);
  expect(opened).toEqual(allowed);
  expect(logged).toHaveLength(refused.length);
  expect((await join(url, { players: 1 })).player).toBe(0);
});

test("signIn sees the request and the room, may take its time, and only true lets a client in", async () => {
  const answers = { good: true, no: false, text: "the ticket has run out", empty: "", truthy: 1, forgot: undefined };
  const seen = [];
  const { relay, url, logged } = serveRelay({
    async signIn(request, wanted) {
      seen.push(wanted);
      await Bun.sleep(10);
      const ticket = new URL(request.url).searchParams.get("ticket");
      if (ticket in answers) return answers[ticket];
      throw new Error("the database is down");
    },
  });
  const tryTicket = (ticket, options) => failureOf(join(`${url}/?ticket=${ticket}`, { players: 1, ...options }));
  const refused = "relay-refused: the relay refused this client:";
  for (const ticket of ["no", "empty", "truthy", "forgot"])
    expect(await tryTicket(ticket)).toBe(`${refused} it is not signed in`);
  expect(await tryTicket("text")).toBe(`${refused} the ticket has run out`);
  expect(await tryTicket("throws")).toBe(`${refused} its sign-in could not be checked`);
  expect(logged).toContain("signIn threw: the database is down");
  expect(relay.rooms).toBe(0);
  expect(await tryTicket("good", { room: "a b&é" })).toBe("it was let in");
  expect(await tryTicket("good", { room: "a b&é", spectator: true })).toBe("it was let in");
  expect(seen.slice(-2)).toEqual([false, true].map((spectator) => ({ room: "a b&é", spectator })));
});

test("a client that leaves while signIn thinks leaves nothing behind", async () => {
  const [answer, giveUp] = [Promise.withResolvers(), new AbortController()];
  const { relay, url } = serveRelay({
    signIn() {
      giveUp.abort();
      return answer.promise;
    },
  });
  expect(await failureOf(join(url, { signal: giveUp.signal }))).toContain("aborted");
  await Bun.sleep(20);
  answer.resolve(true);
  await join(url, { players: 1 });
  await until(() => relay.connections === 1);
  expect(relay.rooms).toBe(1);
});

test("it is mounted beside other routes and other sockets, and neither sees the other's", async () => {
  const relay = createRelay();
  const seen = [];
  const url = listen({
    routes: {
      "/play": relay.fetch,
      "/chat": (request, server) => void server.upgrade(request, { data: { member: "ann" } }),
      "/plain": (request, server) => void server.upgrade(request),
      "/": new Response("home"),
    },
    websocket: relay.beside({
      open: ({ data }) => void seen.push(`open ${data?.member}`),
      message: (socket, text) => void socket.send(`${socket.data?.member}: ${text}`),
      close: ({ data }, code) => void seen.push(`close ${data?.member} ${code}`),
    }),
  });
  const [match] = await Promise.all([join(`${url}/play`), join(`${url}/play`)]);
  const [chat, plain] = [await open(`${url}/chat`), await open(`${url}/plain`)];
  chat.socket.send("hello");
  plain.socket.send(JSON.stringify(HELLO));
  await until(() => match.confirmedTick > 5 && chat.heard.length + plain.heard.length === 2);
  expect([chat.heard, relay.connections]).toEqual([["ann: hello"], 2]);
  expect(await (await fetch(url.replace("ws", "http"))).text()).toBe("home");
  relay.stop();
  chat.socket.close(4000);
  await until(() => seen.length === 3);
  expect(seen).toEqual(["open ann", "open undefined", "close ann 4000"]);
});
