/**
 * A relay, with no socket and no clock: its host tells it what has come and what time it is. It runs no game code. Whatever
 * goes wrong with one client's message ends that client's connection, and nothing else.
 */
import { attempt, fail, messageOf } from "../../values/internal.ts";
import { bytesOf, expectRoomName, type Farewell, type Hello, MAX_MESSAGE_BYTES } from "../protocol/messages.ts";
import type { Limits } from "./limits.ts";
import { type Connection, type Destination, Member } from "./member.ts";
import { readLargeMessage, readMessage } from "./read-message.ts";
import { Room } from "./room.ts";

const SWEEP_MS = 500;
const STOPPED: Farewell = { kind: "stopped", reason: "the relay has stopped" };

export class Relay {
  readonly #limits: Limits;
  /** With the room of each, once it has said hello. */
  readonly #members = new Map<Member, Room | undefined>();
  /** A name has several rooms while the players of an ended match are still leaving. */
  readonly #rooms = new Set<Room>();
  #sweepAtMs = 0;
  #isStopped = false;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get rooms(): number {
    return this.#rooms.size;
  }

  get connections(): number {
    return this.#members.size;
  }

  connect(connection: Connection, destination: Destination, nowMs: number): Member {
    const member = new Member(connection, destination, this.#limits, nowMs);
    const { connections } = this.#limits;
    this.#members.set(member, undefined);
    if (this.#isStopped) this.dismiss(member, STOPPED, nowMs);
    else if (this.#members.size > connections)
      this.dismiss(
        member,
        { kind: "dropped", reason: `the relay is at its limit of ${connections} connections` },
        nowMs,
      );
    return member;
  }

  receive(member: Member, text: string, nowMs: number): void {
    if (!this.#members.has(member)) return;
    const done = attempt(() => {
      const bytes = bytesOf(text);
      member.charge(bytes, nowMs);
      const message = bytes > MAX_MESSAGE_BYTES ? readLargeMessage(text) : readMessage(text);
      const room = this.#members.get(member);
      if (message.type === "leave") this.dismiss(member, { kind: "over", reason: "the client has left" }, nowMs);
      else if (room && message.type !== "hello") room.receive(member, message, nowMs);
      else if (!room && message.type === "hello") this.#admit(member, message, nowMs);
      else fail("bad-value", "a client says hello first, and only once");
    });
    if (!done.ok) this.dismiss(member, { kind: "refused", reason: messageOf(done.error) }, nowMs);
  }

  /** The connection has been lost. */
  disconnect(member: Member, nowMs: number): void {
    this.#remove(member, true, nowMs);
  }

  readonly dismiss = (member: Member, farewell: Farewell, nowMs: number): void => {
    if (farewell.kind === "refused" && member.player !== null)
      this.#members.get(member)?.seats.noteRefusal(member.player, farewell.reason);
    if (!this.#remove(member, farewell.kind === "dropped", nowMs)) return;
    member.send({ type: "farewell", ...farewell });
    member.connection.close(farewell);
  };

  /** Does what is due, and returns when to call it next. A message may bring that forward, by starting a match. */
  update(nowMs: number): number {
    if (nowMs >= this.#sweepAtMs) this.#sweep(nowMs);
    let dueMs = this.#sweepAtMs;
    for (const { match } of this.#rooms) {
      if (!match) continue;
      match.closeFrames(nowMs);
      dueMs = Math.min(dueMs, match.dueMs);
    }
    return dueMs;
  }

  /** When `update` is next due, as far as this client's room goes. */
  dueMsOf(member: Member): number {
    return Math.min(this.#members.get(member)?.match?.dueMs ?? Number.POSITIVE_INFINITY, this.#sweepAtMs);
  }

  stop(nowMs: number): void {
    this.#isStopped = true;
    for (const member of this.#members.keys()) this.dismiss(member, STOPPED, nowMs);
    this.#rooms.clear();
  }

  #admit(member: Member, hello: Hello, nowMs: number): void {
    const name = expectRoomName(member.destination.room);
    const named = [...this.#rooms].filter((room) => room.name === name);
    const known = named.find((room) => room.knows(hello));
    if (!known && (hello.wantsOwnSeat || hello.resume))
      fail("bad-value", "there is no seat to return to: the match has ended, or someone else has the seat");
    const room = known ?? named.find((other) => !other.match?.hasEnded(nowMs)) ?? this.#open(name, nowMs);
    this.#members.set(member, room);
    room.admit(member, hello, nowMs);
  }

  #open(name: string, nowMs: number): Room {
    const { rooms } = this.#limits;
    if (this.#rooms.size >= rooms) fail("bad-value", `the relay is at its limit of ${rooms} rooms`);
    const room = new Room(name, this.#limits, this.dismiss, nowMs);
    this.#rooms.add(room);
    return room;
  }

  /** Returns whether it was still here. */
  #remove(member: Member, mayReturn: boolean, nowMs: number): boolean {
    const room = this.#members.get(member);
    if (!this.#members.delete(member)) return false;
    room?.release(member, mayReturn, nowMs);
    if (room?.members.size === 0 && !room.seats.isAnyKept(nowMs)) this.#rooms.delete(room);
    return true;
  }

  #sweep(nowMs: number): void {
    this.#sweepAtMs = nowMs + SWEEP_MS;
    for (const member of this.#members.keys()) {
      const farewell = member.farewellAt(nowMs);
      if (farewell) this.dismiss(member, farewell, nowMs);
    }
    for (const room of this.#rooms) if (!room.sweep(nowMs)) this.#rooms.delete(room);
  }
}
