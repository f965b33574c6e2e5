/** Starts a dev page, and reloads it when the code changes. It holds no game code, so it outlives any mistake there. */
import { fail, messageOf } from "../../../src/values/internal.ts";
import type { CommandRunner } from "../../host/agent/page/run-command.ts";
import { Connection } from "./connection.ts";
import { placeInUrl } from "./match-address.ts";
import type { Table } from "./messages.ts";
import { byId, dismiss, notify, showError } from "./notices.ts";
import { page } from "./shell.ts";
import { reloadAfter, takeTabId } from "./tab.ts";

const { content: version } = document.querySelector('meta[name="build"]') as HTMLMetaElement;
const tab = takeTabId("tab");
const match = placeInUrl()?.id;
document.body.classList.toggle("in-match", match !== undefined);

const { promise: game, resolve: started } = Promise.withResolvers<CommandRunner>();

/** Once the game has started, this changes nothing. */
function failed(error: unknown): void {
  started(() => fail("bad-call", `the game cannot start: ${messageOf(error)}`));
}

let table: Table | undefined;
let onTable: ((table: Table) => void) | undefined;

function followTable(listener: (table: Table) => void): void {
  onTable = listener;
  if (table) listener(table);
}

let wasOffline = false;

async function reload(): Promise<void> {
  if (connection.isLeaving) return;
  connection.isLeaving = await reloadAfter(connection.leave(page.ticktapeShell.beforeReload), tab);
}

const connection = new Connection({
  path: `${location.pathname}socket?${new URLSearchParams({ tab, version, ...(match && { match }) })}`,
  offline: "ticktape dev is not running; start it, and save again",
  runner: () => game,
  changed(isOpen) {
    wasOffline ||= !isOpen;
    if (!isOpen) byId("agent").hidden = true;
    Object.assign(byId("connection"), {
      textContent: isOpen ? "live" : "offline",
      className: isOpen ? "good" : "bad",
    });
  },
  told(message) {
    if (message.type === "agent") byId("agent").hidden = !message.isAttached;
    else if (message.type === "table") {
      table = message.table;
      onTable?.(table);
    } else if (message.type === "refused") showError("error", "The server refused a message", message.error);
    else if (message.type === "broken")
      notify("build", { tone: "bad", title: "The code does not build", detail: message.error });
    else if (message.version === version) dismiss("build");
    else void reload();
  },
});
page.ticktapeShell = { connection, version, followTable, reload, hasLostServer: () => wasOffline, started, failed };

window.addEventListener("error", ({ error }) => {
  if (!error) return;
  showError("error", "The page hit an error", error);
  failed(error);
});
window.addEventListener("unhandledrejection", ({ reason }) => showError("error", "The page hit an error", reason));
if (version) document.head.append(Object.assign(document.createElement("script"), { type: "module", src: "page.js" }));
