/** What the two scripts of a dev page share: boot.ts, which always works, and play.ts, which holds the game. */
import type { Session } from "../../../src/pixi/host/index.ts";
import type { CommandRunner } from "../../host/agent/page/run-command.ts";
import type { Connection } from "./connection.ts";
import type { Table } from "./messages.ts";

export interface Shell {
  readonly connection: Connection;
  /** Of the game's code on this page. */
  readonly version: string;
  /** In a match: calls `listener` with its table, once that is known, and at each change. */
  followTable(listener: (table: Table) => void): void;
  reload(): void;
  /** Whether the server has gone away since the page loaded, even if one is back. */
  hasLostServer(): boolean;
  /** The game is on the page, and this is how an agent drives it. */
  started(runCommand: CommandRunner): void;
  failed(error: unknown): void;
  /** Runs before the page loads new code. If it fails, the page stays. */
  beforeReload?: () => Promise<void>;
}

export const page = window as unknown as { ticktapeShell: Shell; ticktape?: Session };
