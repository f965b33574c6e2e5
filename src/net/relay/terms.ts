/** Keeps out of a room any client that would not play the same game as the others. */
import stringify from "fast-json-stable-stringify";
import { fail, pathTo } from "../../values/internal.ts";
import type { Terms } from "../protocol/messages.ts";

const SHOWN_CHARACTERS = 60;

/** The room's terms, with what the client settles that they left open. Throws the first that they differ in. */
export function agreeOn(room: Terms, client: Terms, hasBegun: boolean): Terms {
  const { seed = client.seed, players = client.players, startWith = client.startWith } = room;
  const { level, config, save } = client.save && !room.save && !hasBegun ? client : room;
  const agreed = { ...room, level, config, save, seed, players, startWith };
  for (const name of ["game", "version", "build", "tickRate", "canSave"] as const)
    expectSame(name, room[name], client[name]);
  if (client.save) expectSame("save", save, client.save);
  if (!save) {
    expectSame("level", level, client.level);
    for (const name of new Set([...Object.keys(config), ...Object.keys(client.config)]))
      expectSame(pathTo("config", name), config[name], client.config[name]);
  }
  for (const name of ["seed", "players", "startWith"] as const)
    expectSame(name, agreed[name], client[name] ?? agreed[name]);
  return agreed;
}

function expectSame(name: string, ...values: unknown[]): void {
  const texts = values.map((value) => (value === null || value === undefined ? "none" : stringify(value)));
  if (texts[0] === texts[1]) return;
  const [room, client] = texts.map((text) => text.slice(0, SHOWN_CHARACTERS));
  fail("bad-value", `the room's ${name} is ${room}, and this client's is ${client}`);
}
