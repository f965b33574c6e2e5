/** Everything that a dev page and its server say to each other, as JSON over one WebSocket. */
import type { Point } from "../../../src/core/index.ts";
import type { RemoteRequest } from "../../mcp/remote/messages.ts";

export interface FixtureRequest {
  /** The text of a replay file. */
  readonly replay: string;
  /** Default: one made from the run, that no file has yet. */
  readonly name?: string;
  readonly overwrite?: boolean;
}

export type FixtureResult =
  | { readonly status: "saved"; readonly file: string; readonly summary: string }
  | { readonly status: "exists"; readonly file: string }
  | { readonly status: "refused"; readonly reason: string };

export type AgentCommand =
  | { readonly type: "call"; readonly request: RemoteRequest }
  | { readonly type: "point"; readonly path: readonly Point[]; readonly ticksPerPoint: number }
  | { readonly type: "capture" };

export interface Capture {
  /** In base64. */
  readonly png: string;
  /** The points of the world at the picture's corners. */
  readonly view: { readonly topLeft: Point; readonly bottomRight: Point };
}

export type Answer = { readonly ok: true; readonly value?: unknown } | { readonly ok: false; readonly error: string };

export type PageMessage =
  /** The server's answer carries the same `id`. */
  | ({ readonly type: "save-fixture"; readonly id: number } & FixtureRequest)
  | { readonly type: "answer"; readonly answer: Answer }
  /** Systems are still returning, so a long command is no hang. */
  | { readonly type: "busy" }
  /** It is loading new code, takes no more commands, and will be back as the same tab. */
  | { readonly type: "reloading" };

export type ServerMessage =
  | { readonly type: "built"; readonly version: string }
  | { readonly type: "broken"; readonly error: string }
  | { readonly type: "fixture"; readonly id: number; readonly result: FixtureResult }
  | { readonly type: "agent"; readonly isAttached: boolean }
  | { readonly type: "ask"; readonly command: AgentCommand }
  /** What the page sent was not a `PageMessage`. */
  | { readonly type: "refused"; readonly error: string };
