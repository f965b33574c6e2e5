/** Everything that an agent and the dev server say to each other, as JSON over one WebSocket. */
import type { AgentCommand, Answer } from "./page/messages.ts";

/** Each is answered before the next is sent. */
export type AgentMessage =
  /** If no page is free, the answer is the path at which one will be this agent's. */
  { readonly type: "attach" } | { readonly type: "ask"; readonly command: AgentCommand };

export type BridgeMessage =
  | { readonly type: "answer"; readonly answer: Answer }
  | { readonly type: "busy" }
  /** The agent's page has gone, and its run with it. */
  | { readonly type: "lost" };
