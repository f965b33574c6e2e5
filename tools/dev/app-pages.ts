/** Lets in a page of the user's own. It knows its game only by id, and only the config's games are ever run. */
import { messageOf, show } from "../../src/values/internal.ts";
import { createBridge } from "../host/agent/bridge/bridge.ts";
import type { SocketListener } from "../host/agent/bridge/sockets.ts";
import { CONFIG_FILE } from "../host/project/config-file.ts";
import { listGames } from "../host/project/games.ts";
import type { Project } from "../host/project/project.ts";
import { Runner } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { LiveBundle } from "./live-bundle.ts";
import type { ServerMessage } from "./page/messages.ts";
import { listenToPage, type ServedGame } from "./page-socket.ts";
import { Tables } from "./tables.ts";

type Listen = (send: (message: ServerMessage) => void) => SocketListener;

const NO_CODE: LiveBundle = { current: async () => ({ version: "", files: new Map() }), subscribe: () => () => {} };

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
