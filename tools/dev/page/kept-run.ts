/**
 * Holds a run's inputs across a reload, until they are dropped. They are in IndexedDB, which has room for hours of
 * play. Their key is in a place that a reload keeps and no other tab shares.
 */
import { type IDBPDatabase, openDB } from "idb";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import { randomId } from "./tab.ts";

const STORE = "runs";
const ABANDONED_AFTER_MS = 7 * 24 * 60 * 60 * 1000;

export interface KeptRun {
  readonly inputs: ReplayInputs;
  readonly paused: boolean;
  readonly speed: number;
}

type Key = [keptAt: number, id: string];

export interface KeyPlace {
  get(): Key | null | undefined;
  set(key: Key | null): void;
}

export interface Keeper {
  keep(run: KeptRun): Promise<void>;
  has(): boolean;
  read(): Promise<KeptRun | undefined>;
  drop(): void;
}

export function createKeeper(place: KeyPlace): Keeper {
  return {
    async keep(run) {
      const key = place.get() ?? [Date.now(), randomId()];
      await connected(async (database) => {
        await database.delete(STORE, IDBKeyRange.upperBound([Date.now() - ABANDONED_AFTER_MS]));
        await database.put(STORE, run, key);
      });
      place.set(key);
    },
    has: () => Boolean(place.get()),
    async read() {
      const key = place.get();
      const run = key ? await connected((database) => database.get(STORE, key)) : undefined;
      // A key whose run has gone would keep every later run from being kept.
      if (key && !run) place.set(null);
      return run;
    },
    drop() {
      const key = place.get();
      if (!key) return;
      place.set(null);
      void connected((database) => database.delete(STORE, key));
    },
  };
}

async function connected<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB("ticktape-dev", 1, { upgrade: (created) => void created.createObjectStore(STORE) });
  return work(database).finally(() => database.close());
}
