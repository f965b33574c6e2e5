/** What the dev server does with a page's WebSocket. A message is checked before anything acts on it. */
import { conform } from "../../src/replay/internal.ts";
import { attemptAs, messageOf, show } from "../../src/values/internal.ts";
import { type Bridge, createBridge, type SocketListener } from "../host/agent/bridge/bridge.ts";
import { CONFIG_FILE } from "../host/project/config-file.ts";
import { listGames } from "../host/project/games.ts";
import type { Project } from "../host/project/project.ts";
import { Runner } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { FixtureRequest, FixtureResult } from "../host/verify/save-fixture.ts";
import type { LiveBundle } from "./live-bundle.ts";
import type { NamedGame } from "./name-games.ts";
import { PAGE_MESSAGE, type ServerMessage } from "./page/messages.ts";
import { Tables } from "./tables.ts";

type Listen = (send: (message: ServerMessage) => void) => SocketListener;

const NO_CODE: LiveBundle = { current: async () => ({ version: "", files: new Map() }), subscribe: () => () => {} };

export interface ServedGame {
  readonly game: NamedGame;
  readonly bundle: LiveBundle;
  readonly bridge: Bridge;
  readonly tables: Tables;
  save(request: FixtureRequest): Promise<FixtureResult>;
}

export function listenToPage(
  { bundle, bridge, tables, save }: Omit<ServedGame, "game">,
  query: URLSearchParams,
  send: (message: ServerMessage) => void,
): SocketListener {
  const end = bridge.addPage(query.get("tab") ?? crypto.randomUUID(), { version: query.get("version") ?? "", send });
  const unsubscribe = bundle.subscribe(({ version, error }) =>
    send(error === undefined ? { type: "built", version } : { type: "broken", error }),
  );
  const match = query.get("match");
  const leaveTable = match ? tables.subscribe(match, (table) => send({ type: "table", table })) : undefined;
  return {
    async heard(text) {
      const read = attemptAs("bad-value", () => conform(PAGE_MESSAGE, JSON.parse(text)));
      if (!read.ok) return send({ type: "refused", error: read.error.message });
      if (read.value.type === "change-table")
        return match
          ? tables.change(match, read.value.changes)
          : send({ type: "refused", error: "the page is in no match" });
      if (read.value.type !== "save-fixture") return end.heard(read.value);
      const { id, ...request } = read.value;
      const result = await save(request).catch((error) => ({ status: "refused", reason: messageOf(error) }) as const);
      send({ type: "fixture", id, result });
    },
    closed() {
      unsubscribe();
      leaveTable?.();
      end.closed();
    },
  };
}

/** Lets in a page of the user's own. It knows its game only by id, and only the config's games are ever run. */
export function appPages(project: Project, served: readonly ServedGame[]): (query: URLSearchParams) => Promise<Listen> {
  const byId = new Map<string, ServedGame | undefined>();

  async function find(id: string): Promise<ServedGame> {
    const known = byId.get(id);
    if (known) return known;
    const games = await listGames(project, new Runner({ quiet: true }));
    for (const { id, module } of games.loaded) {
      const page = served.find(({ game }) => game.module === module);
      byId.set(id, page);
    }
    const found = byId.get(id);
    if (found) return found;
    games.every();
    throw new UsageError(`no game in ${CONFIG_FILE} has the id ${show(id)}; list its module there, and restart Vite`);
  }

  return async (query) => {
    const id = query.get("game") ?? "";
    try {
      const page = await find(id);
      // The page has just loaded, so it has the code that is on disk. It is told of each later version.
      const { version } = await page.bundle.current();
      query.set("version", version);
      return (send) => {
        send({ type: "built", version });
        return listenToPage(page, query, send);
      };
    } catch (error) {
      const save: ServedGame["save"] = async (request) => (await find(id)).save(request);
      return (send) => {
        send({ type: "refused", error: messageOf(error) });
        return listenToPage(
          { bundle: NO_CODE, bridge: createBridge("", NO_CODE), tables: new Tables(), save },
          query,
          send,
        );
      };
    }
  };
}
