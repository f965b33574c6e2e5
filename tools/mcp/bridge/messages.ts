/** What the bridge in a dev server says and hears, as JSON: to an agent over one WebSocket, and to a page over another. */
import type { Point } from "../../../src/core/index.ts";
import type { RemoteRequest } from "../remote/messages.ts";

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

export type CommandResult =
  { readonly ok: true; readonly value?: unknown } | { readonly ok: false; readonly error: string };

/** Each is answered before the next is sent. */
export type AgentToBridge =
  /** If no page is free, the answer is the path at which one will be this agent's. */
  { readonly type: "attach" } | { readonly type: "ask"; readonly command: AgentCommand };

export type BridgeToAgent =
  | { readonly type: "answer"; readonly answer: CommandResult }
  | { readonly type: "busy" }
  /** The agent's page has gone, and its run with it. */
  | { readonly type: "lost" };

export type PageToBridge =
  | { readonly type: "answer"; readonly answer: CommandResult }
  /** Systems are still returning, so a long command is no hang. */
  | { readonly type: "busy" }
  /** It is loading new code, takes no more commands, and will be back as the same tab. */
  | { readonly type: "reloading" };

export type BridgeToPage =
  { readonly type: "agent"; readonly isAttached: boolean } | { readonly type: "ask"; readonly command: AgentCommand };
