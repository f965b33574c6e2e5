/**
 * Pairs the agents of one game with its pages, one to one. A command runs at most once, and on the code that is on
 * disk: it waits for a page that has to reload first.
 */

import type { BridgeMessage } from "./bridge-messages.ts";
import type { LiveBundle } from "./live-bundle.ts";
import type { AgentCommand, Answer, ServerMessage } from "./page/messages.ts";

/** A browser's tab, which stays the same one through the reloads that edits cause. */
interface Tab {
  readonly id: string;
  /** Absent while it loads. */
  page?: { readonly version: string; send(message: ServerMessage): void };
  agent?: (message: BridgeMessage) => void;
  job?: { readonly command: AgentCommand; isSent: boolean };
  /** An agent gave up on it, and it has not been heard from since. */
  isStuck?: boolean;
}

export interface PageEnd {
  answered(answer: Answer): void;
  busy(): void;
  reloading(): void;
  closed(): void;
}

export interface AgentEnd {
  attach(): Promise<void>;
  ask(command: AgentCommand): Promise<void>;
  closed(): void;
}

export interface Bridge {
  addPage(id: string, page: NonNullable<Tab["page"]>): PageEnd;
  addAgent(send: (message: BridgeMessage) => void): AgentEnd;
}

export function createBridge(pagePath: string, bundle: LiveBundle): Bridge {
  /** The newest is last. */
  const tabs = new Map<string, Tab>();

  function tabOf(id: string): Tab {
    const tab = tabs.get(id) ?? { id };
    tabs.set(id, tab);
    return tab;
  }

  function finish(tab: Tab, answer: Answer): void {
    tab.job = undefined;
    tab.agent?.({ type: "answer", answer });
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
        answered(answer) {
          tab.isStuck = false;
          if (tab.job?.isSent) finish(tab, answer);
        },
        busy: () => tab.agent?.({ type: "busy" }),
        reloading() {
          tab.page = undefined;
          // A page answers as it acts, so what it has not answered by now it has not done.
          if (tab.job) tab.job.isSent = false;
          if (!tab.agent) tabs.delete(id);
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
      return {
        async attach() {
          const { error } = await bundle.current();
          if (isClosed) return;
          if (error !== undefined) return send({ type: "answer", answer: notBuilt(error) });
          const free = [...tabs.values()].findLast(({ page, agent, isStuck }) => page && !agent && !isStuck);
          tab ??= free ?? tabOf(crypto.randomUUID());
          tab.agent = send;
          tab.page?.send({ type: "agent", isAttached: true });
          finish(tab, { ok: true, value: tab.page ? undefined : `${pagePath}?paused&tab=${tab.id}` });
        },
        async ask(command) {
          if (!tab) return send({ type: "lost" });
          tab.job = { command, isSent: false };
          await deliver(tab);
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

function notBuilt(error: string): Answer {
  return { ok: false, error: `the code does not build: ${error}` };
}
