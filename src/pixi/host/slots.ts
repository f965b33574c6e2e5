/** Named saves in IndexedDB. Calls take effect in the order they were made, and one that fails changes nothing. */
import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import type { Result } from "../../core/index.ts";
import { attempt, expectText, messageOf, refuseName, show, TicktapeError, unwrap } from "../../values/internal.ts";

export interface Slot {
  readonly name: string;
  /** Milliseconds since 1970, by the player's clock. For showing only: the order of `list` does not depend on it. */
  readonly savedAt: number;
}

export interface Slots {
  /** Saves the game as it is at the call, in place of what the slot held. */
  save(name: string): Promise<Result<void>>;
  load(name: string): Promise<Result<void>>;
  /** The latest save comes first. */
  list(): Promise<Result<Slot[]>>;
  /** An empty slot stays empty, which is no failure. */
  remove(name: string): Promise<Result<void>>;
}

export interface Saveable {
  save(): string;
  load(text: string): Result<void>;
}

interface Schema extends DBSchema {
  /** Apart from the texts, so that listing reads none of them. `order` counts saves, since clocks tie and go back. */
  slots: { key: string; value: Slot & { readonly order: number } };
  texts: { key: string; value: string };
}

type Database = IDBPDatabase<Schema>;
type Store<Name extends "slots" | "texts"> = IDBPObjectStore<Schema, ("slots" | "texts")[], Name, "readwrite">;
type Entry = Schema["slots"]["value"];

export function openSlots(gameId: string, game: Saveable): Slots {
  let queue: Promise<unknown> = Promise.resolve();
  let hasAskedToPersist = false;

  /** A browser may otherwise evict the slots. It may put the question to the player, so no save waits for the answer. */
  function askToPersist(): void {
    if (hasAskedToPersist) return;
    hasAskedToPersist = true;
    // Outside a secure context there is no `storage`. A refusal leaves the slots as usable as they were.
    navigator.storage?.persist?.().catch(() => {});
  }

  function inTurn<T>(failure: string, work: (database: Database) => Promise<T>): Promise<Result<T>> {
    const result = queue
      .then(() => connected(gameId, work))
      .then(
        (value) => ({ ok: true, value }) as const,
        (cause) => ({ ok: false, error: explain(failure, cause) }) as const,
      );
    queue = result;
    return result;
  }

  return {
    save(name) {
      const [text, savedAt] = [attempt(() => game.save()), Date.now()];
      return inTurn(`the game was not saved, and the slot ${show(name)} is as it was`, async (database) => {
        const [key, value] = [keyOf(name), unwrap(text)];
        await change(database, async (slots, texts) => {
          const order = (latestFirst(await slots.getAll())[0]?.order ?? 0) + 1;
          await Promise.all([texts.put(value, key), slots.put({ name, savedAt, order })]);
        });
        askToPersist();
      });
    },
    load: (name) =>
      inTurn(`the slot ${show(name)} was not loaded, and the game is as it was`, async (database) => {
        const key = keyOf(name);
        const { store, done } = database.transaction("texts");
        const [text, names] = await Promise.all([store.get(key), store.getAllKeys(), done]);
        unwrap(game.load(text ?? refuseName("slot", name, names)));
      }),
    list: () =>
      inTurn("the slots could not be listed", async (database) => {
        const { store, done } = database.transaction("slots");
        const [entries] = await Promise.all([store.getAll(), done]);
        return latestFirst(entries).map(({ name, savedAt }) => ({ name, savedAt }));
      }),
    remove: (name) =>
      inTurn(`the slot ${show(name)} was not removed`, (database) => {
        const key = keyOf(name);
        return change(database, (slots, texts) => Promise.all([texts.delete(key), slots.delete(key)]));
      }),
  };
}

function keyOf(name: string): string {
  return expectText(name, "the name of a slot");
}

/** All of it or none, and on the disk by the time it resolves. A full disk may show only as the transaction commits. */
async function change(
  database: Database,
  work: (slots: Store<"slots">, texts: Store<"texts">) => Promise<unknown>,
): Promise<void> {
  const transaction = database.transaction(["slots", "texts"], "readwrite", { durability: "strict" });
  await Promise.all([transaction.done, work(transaction.objectStore("slots"), transaction.objectStore("texts"))]);
}

/**
 * A connection that stayed open would block another tab from deleting or upgrading the database. It closes only when
 * its transactions are done, so `work` awaits that even for a read.
 */
async function connected<T>(gameId: string, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>(`ticktape:${gameId}`, 1, {
    upgrade(created) {
      created.createObjectStore("slots", { keyPath: "name" });
      created.createObjectStore("texts");
    },
  });
  return Promise.resolve(database)
    .then(work)
    .finally(() => database.close());
}

function latestFirst(entries: Entry[]): Entry[] {
  return entries.sort((a, b) => b.order - a.order);
}

function explain(failure: string, cause: unknown): TicktapeError {
  if (cause instanceof TicktapeError) return new TicktapeError(cause.code, `${failure}: ${cause.message}`, { cause });
  if (cause instanceof DOMException && cause.name === "QuotaExceededError") {
    return new TicktapeError("storage-full", `${failure}: storage is full; remove a slot or free some space`, {
      cause,
    });
  }
  return new TicktapeError("storage-failed", `${failure}: ${messageOf(cause)}`, { cause });
}
