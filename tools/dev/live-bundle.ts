/**
 * A game's page bundle, built again when a file in it changes. It polls, and only while a page is open: unlike file
 * events, that survives a save by rename, a replaced folder and a mounted disk.
 */
import { statSync } from "node:fs";
import { sep } from "node:path";
import pLimit from "p-limit";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { bundlePage } from "../host/pages/bundle-page.ts";
import type { GameEntry } from "../host/project/project.ts";
import { pageSource } from "./shell-files.ts";

const POLL_MS = 150;
/** A failed build does not say which file would mend it, so it is tried again on a timer too. */
const RETRY_MS = 1000;

export interface Build {
  /** Of the last build that worked, as are the `files`. Empty until one has. */
  readonly version: string;
  readonly files: ReadonlyMap<string, Blob>;
  /** Why the code as it is now does not build. */
  readonly error?: string;
}

export interface LiveBundle {
  current(): Promise<Build>;
  /** Calls `listener` with the current build and each different one, until the function that it returns is called. */
  subscribe(listener: (build: Build) => void): () => void;
}

export function liveBundle(game: GameEntry): LiveBundle {
  const inTurn = pLimit(1);
  let build: Build = { version: "", files: new Map() };
  let stamps = new Map<string, string>();
  let retryAt = 0;

  async function rebuild(): Promise<void> {
    const startedAt = Date.now();
    // Taken first, so that an edit made during the build brings another.
    const before = new Map([...stamps.keys()].map((file) => [file, stampOf(file)]));
    try {
      const { files, inputs } = await bundlePage({ page: pageSource("play.ts"), game, sourceMap: true });
      const own = inputs.filter((file) => !file.split(sep).includes("node_modules"));
      stamps = new Map(own.map((file) => [file, before.get(file) ?? stampOf(file, startedAt)]));
      build = { version: await versionOf(files), files };
      retryAt = Number.POSITIVE_INFINITY;
    } catch (error) {
      stamps = before;
      build = { ...build, error: messageOf(error) };
      retryAt = Date.now() + RETRY_MS;
    }
  }

  const current = (): Promise<Build> =>
    inTurn(async () => {
      if (Date.now() >= retryAt || [...stamps].some(([file, stamp]) => stampOf(file) !== stamp)) await rebuild();
      return build;
    });

  return {
    current,
    subscribe(listener) {
      let isSubscribed = true;
      async function poll(last?: Build): Promise<void> {
        if (!isSubscribed) return;
        const next = await current();
        if (isSubscribed && (next.version !== last?.version || next.error !== last.error)) listener(next);
        setTimeout(poll, POLL_MS, next);
      }
      void poll();
      return () => {
        isSubscribed = false;
      };
    },
  };
}

/** A file written after `since` gets a stamp that it will not have again. */
function stampOf(file: string, since = Number.POSITIVE_INFINITY): string {
  const stats = attempt(() => statSync(file));
  if (!stats.ok) return "missing";
  const { ino, size, mtimeMs, ctimeMs } = stats.value;
  return ctimeMs >= since ? "unsettled" : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

async function versionOf(files: ReadonlyMap<string, Blob>): Promise<string> {
  return Bun.hash(await new Blob([...files.values()]).arrayBuffer()).toString(16);
}
