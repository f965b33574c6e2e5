/** Compiled in a project that installed the package and Bun's types, which only a relay needs. */
import { createRelay, type RelayLimits } from "ticktape/relay";

const limits: Partial<RelayLimits> = { rooms: 10 };
const relay = createRelay({
  limits,
  signIn: (request, { room }) => new URL(request.url).searchParams.get("key") === room || "wrong key",
});
Bun.serve({
  hostname: "127.0.0.1",
  fetch: (request, server) => (request.url.endsWith("/health") ? new Response("ok") : relay.fetch(request, server)),
  websocket: relay.websocket,
});
// @ts-expect-error
createRelay({ origins: "https://game.example" });
// @ts-expect-error
createRelay({ signIn: (_, wanted) => wanted.misspelled });
// @ts-expect-error
relay.websocket.misspelled();
