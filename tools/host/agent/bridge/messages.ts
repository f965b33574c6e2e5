/** What the bridge in a dev server says and hears, as JSON: to an agent over one WebSocket, and to a page over another. */
import type { Point } from "../../../../src/core/index.ts";
import type { RemoteRequest } from "../remote/messages.ts";

export type AgentCommand =
  | { readonly type: "call"; readonly request: RemoteRequest }
  | { readonly type: "point"; readonly path: readonly Point[]; readonly ticksPerPoint: number }
  | { readonly type: "capture" };

export interface Capture {
  /** In base64. */
  readonly png: string;
  /** The points of the world at the picture's corners. A corner that shows none, such as sky, is null. */
  readonly view: { readonly topLeft: Point | null; readonly bottomRight: Point | null };
}

/** A page can copy its canvases. The rest takes a screenshot, by whoever runs the browser. */
export interface PageCapture extends Pick<Capture, "view"> {
  /** Of the canvases, if there are any. */
  readonly png?: string;
  /** Where the game is in the document, in CSS pixels, if it has more than canvases. */
  readonly area?: Point & { readonly width: number; readonly height: number };
}

export const MAX_CAPTURE_SIDE_PIXELS = 1024;
export const MAX_CAPTURE_BASE64_LENGTH = 1_000_000;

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
