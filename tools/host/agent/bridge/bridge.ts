/**
 * Pairs the agents of one game with its pages, one to one. A command runs at most once, and on the code that is on
 * disk: it waits for a page that has to reload first.
 */

import { conform } from "../../../../src/replay/internal.ts";
import { attemptAs, cached } from "../../../../src/values/internal.ts";
import {
  AGENT_TO_BRIDGE,
  type AgentCommand,
  type BridgeToAgent,
  type BridgeToPage,
  type PageToBridge,
} from "./messages.ts";

/** The code that a page ought to be running. */
interface PageCode {
  /** `error` says why what is on disk does not build. */
  current(): Promise<{ readonly version: string; readonly error?: string }>;
}

/** A browser's tab, which stays the same one through the reloads that edits cause. */
interface Tab {
  readonly id: string;
  /** Absent while it loads. */
  page?: { readonly version: string; send(message: BridgeToPage): void };
  agent?: (message: BridgeToAgent) => void;
  job?: { readonly command: AgentCommand; isSent: boolean };
  /** An agent gave up on it, and it has not been heard from since. */
  isStuck?: boolean;
}

export interface SocketListener<Message = string> {
  heard(message: Message): void | Promise<void>;
  closed(): void;
}

export interface Bridge {
  addPage(id: string, page: NonNullable<Tab["page"]>): SocketListener<PageToBridge>;
  addAgent(send: (message: BridgeToAgent) => void): SocketListener;
}

export function createBridge(pagePath: string, bundle: PageCode): Bridge {
  /** The newest is last. */
  const tabs = new Map<string, Tab>();

  function tabOf(id: string): Tab {
    return cached(tabs, id, () => ({ id }));
  }

  function finish(tab: Tab, answer: BridgeToAgent): void {
    tab.job = undefined;
    tab.agent?.(answer);
  }

  async function deliver(tab: Tab): Promise<void> {
    const { version, error } = await bundle.current();
    const { page, job } = tab;
    if (!job || job.isSent) return;
    const isStart = job.command.type === "call" && job.command.request.type === "start";
    if (error !== undefined && isStart) return finish(tab, notBuilt(error));
    if (page?.version !== version) return;
    job.isSent = true;
    page.send({ type: "ask", command: job.command });
  }

  return {
    addPage(id, page) {
      const tab: Tab = Object.assign(tabOf(id), { page, isStuck: false });
      if (tab.agent) page.send({ type: "agent", isAttached: true });
      void deliver(tab);
      return {
        heard(message) {
          if (message.type === "busy") tab.agent?.(message);
          else if (message.type === "answer") {
            tab.isStuck = false;
            if (tab.job?.isSent) finish(tab, message);
          } else {
            tab.page = undefined;
            // A page answers as it acts, so what it has not answered by now it has not done.
            if (tab.job) tab.job.isSent = false;
            if (!tab.agent) tabs.delete(id);
          }
        },
        closed() {
          if (tab.page !== page) return;
          tabs.delete(id);
          tab.agent?.({ type: "lost" });
        },
      };
    },
    addAgent(send) {
      let tab: Tab | undefined;
      let isClosed = false;
      async function attach(): Promise<void> {
        const { error } = await bundle.current();
        if (isClosed) return;
        if (error !== undefined) return send(notBuilt(error));
        const free = [...tabs.values()].findLast(({ page, agent, isStuck }) => page && !agent && !isStuck);
        tab ??= free ?? tabOf(crypto.randomUUID());
        tab.agent = send;
        tab.page?.send({ type: "agent", isAttached: true });
        const value = tab.page ? undefined : `${pagePath}?paused&tab=${tab.id}`;
        finish(tab, { type: "answer", answer: { ok: true, value } });
      }
      return {
        heard(text) {
          const read = attemptAs("bad-value", () => conform(AGENT_TO_BRIDGE, JSON.parse(text)));
          if (!read.ok) return send({ type: "answer", answer: { ok: false, error: read.error.message } });
          if (read.value.type === "attach") return attach();
          if (!tab) return send({ type: "lost" });
          tab.job = { command: read.value.command as AgentCommand, isSent: false };
          return deliver(tab);
        },
        closed() {
          isClosed = true;
          if (!tab) return;
          Object.assign(tab, { isStuck: tab.job !== undefined, agent: undefined, job: undefined });
          if (tab.page) tab.page.send({ type: "agent", isAttached: false });
          else tabs.delete(tab.id);
        },
      };
    },
  };
}

function notBuilt(error: string): BridgeToAgent {
  return { type: "answer", answer: { ok: false, error: `the code does not build: ${error}` } };
}
