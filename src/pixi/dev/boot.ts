/** Starts a dev page, and reloads it when the code changes. It holds no game code, so it outlives any mistake there. */
import { messageOf } from "../../core/failure.ts";
import { connect } from "./connection.ts";
import { byId, dismiss, notify } from "./notices.ts";
import { page } from "./shell.ts";

const { content: version } = document.querySelector('meta[name="build"]') as HTMLMetaElement;

function complain(title: string, error: unknown): void {
  notify("error", { tone: "bad", title, detail: messageOf(error) });
}

let isReloading = false;

async function reload(): Promise<void> {
  if (isReloading) return;
  isReloading = true;
  try {
    await page.ticktapeShell.beforeReload?.();
    location.reload();
  } catch (error) {
    isReloading = false;
    complain("The run could not be put aside, so the page stays on the old code", error);
  }
}

const connection = connect({
  changed(isOpen) {
    Object.assign(byId("connection"), { textContent: isOpen ? "live" : "offline", className: isOpen ? "good" : "bad" });
  },
  told(message) {
    if (message.type === "refused") complain("The server refused a message", message.error);
    else if (message.type === "broken")
      notify("build", { tone: "bad", title: "The code does not build", detail: message.error });
    else if (message.version === version) dismiss("build");
    else void reload();
  },
});
page.ticktapeShell = { connection };

window.addEventListener("error", ({ error }) => error && complain("The page hit an error", error));
window.addEventListener("unhandledrejection", ({ reason }) => complain("The page hit an error", reason));
if (version) document.head.append(Object.assign(document.createElement("script"), { type: "module", src: "page.js" }));
