/** Where a game runs for an MCP client: in a process of its own, or in a page. The tools are the same for both. */

import type { Point } from "../../../src/core/index.ts";
import type { Capture } from "../../host/agent/page/capture.ts";
import type { RemoteReply, RemoteRequest } from "../../host/agent/remote/messages.ts";

/** Whatever goes wrong in the game, a hang and a closed page included, rejects with a message for the client. */
export interface Target {
  readonly kind: "headless" | "live";
  /** One at a time. */
  call<Request extends RemoteRequest>(request: Request): Promise<RemoteReply<Request>>;
  /** Presses at the first point, moves through the rest, and lets go, by the page's own pointer path. In world units. */
  point(path: readonly Point[], ticksPerPoint: number): Promise<void>;
  capture(): Promise<Capture>;
  close(): Promise<void>;
}
