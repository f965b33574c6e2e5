/** Everything that a dev page and its server say to each other, as JSON over one WebSocket. */
import type { BridgeToPage, PageToBridge } from "../../host/agent/bridge/messages.ts";
import type { FixtureRequest, FixtureResult } from "../../host/verify/save-fixture.ts";
import type { Table } from "./table.ts";

export type PageMessage =
  /** The server's answer carries the same `id`. */
  | ({ readonly type: "save-fixture"; readonly id: number } & FixtureRequest)
  | { readonly type: "change-table"; readonly changes: Partial<Table> }
  | PageToBridge;

export type ServerMessage =
  | { readonly type: "built"; readonly version: string }
  | { readonly type: "broken"; readonly error: string }
  | { readonly type: "fixture"; readonly id: number; readonly result: FixtureResult }
  /** Only to a page in a match. */
  | { readonly type: "table"; readonly table: Table }
  | BridgeToPage
  /** What the page sent was not a `PageMessage`. */
  | { readonly type: "refused"; readonly error: string };
