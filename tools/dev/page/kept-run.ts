/**
 * Holds a run's inputs across a reload, until they are dropped. They are in IndexedDB, which has room for hours of
 * play. Their key is in the tab's history entry, which a reload keeps and no other tab shares.
 */
import { type IDBPDatabase, openDB } from "idb";
import type { ReplayInputs } from "../../../src/replay/index.ts";

const STORE = "runs";
const ABANDONED_AFTER_MS = 7 * 24 * 60 * 60 * 1000;

export interface KeptRun {
  readonly inputs: ReplayInputs;
  readonly paused: boolean;
  readonly speed: number;
}

export async function keepRun(run: KeptRun): Promise<void> {
  const key = history.state?.keptRun ?? [Date.now(), crypto.randomUUID()];
  await connected(async (database) => {
    await database.delete(STORE, IDBKeyRange.upperBound([Date.now() - ABANDONED_AFTER_MS]));
    await database.put(STORE, run, key);
  });
  history.replaceState({ keptRun: key }, "");
}

export function hasKeptRun(): boolean {
  return Boolean(history.state?.keptRun);
}

export async function readKeptRun(): Promise<KeptRun | undefined> {
  return hasKeptRun() ? connected((database) => database.get(STORE, history.state.keptRun)) : undefined;
}

export function dropKeptRun(): void {
  const key = history.state?.keptRun;
  if (!key) return;
  history.replaceState(null, "");
  void connected((database) => database.delete(STORE, key));
}

async function connected<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB("ticktape-dev", 1, { upgrade: (created) => void created.createObjectStore(STORE) });
  return work(database).finally(() => database.close());
}
