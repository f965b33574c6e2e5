/** What a relay puts up with. docs/relay.md explains each limit. */
import { expectInteger, expectObject } from "../../values/internal.ts";

export const DEFAULT_LIMITS = Object.freeze({
  rooms: 1000,
  connections: 10_000,
  /** In one room. */
  spectators: 32,
  /** From one client, on average. It may save up for five seconds. */
  messagesPerSecond: 250,
  bytesPerSecond: 64 * 1024,
  /** Sent to one client, and not yet read by it. */
  unreadBytes: 16 * 1024 * 1024,
  /** Of the frames that one room keeps for those who come late. */
  historyBytes: 8 * 1024 * 1024,
  silentSeconds: 15,
  /** How far a client's game may be behind the room, unless it is catching up. */
  behindSeconds: 30,
  /** How long a dropped player's seat is kept from others. */
  returnSeconds: 120,
  /** How long a room lasts in which nobody joins or acts. */
  idleRoomSeconds: 1800,
});

export type Limits = { readonly [Name in keyof typeof DEFAULT_LIMITS]: number };

export function completeLimits(given: Partial<Limits> = {}): Limits {
  expectObject(given, "limits", Object.keys(DEFAULT_LIMITS));
  const limits = Object.entries(DEFAULT_LIMITS).map(([name, value]) => [
    name,
    expectInteger(given[name as keyof Limits] ?? value, `limits.${name}`, name === "spectators" ? 0 : 1),
  ]);
  return Object.fromEntries(limits);
}
