/**
 * A browser context that can reach one server and nothing else, whatever the page does. All its traffic, to other loopback
 * ports too, goes to a proxy that knows no other place. The browser must have been launched as `isSealed`, or WebRTC and name
 * lookups go round a proxy.
 */
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Browser, BrowserContext } from "puppeteer-core";

export interface SealedContext {
  readonly context: Promise<BrowserContext>;
  close(): Promise<void>;
}

/** The server also stands in for `alias`, whatever really listens there. */
export function openSealedContext(browser: Browser, server: URL, alias = server): SealedContext {
  const proxy = createServer({ noDelay: true }, (client) => {
    client.on("error", () => {});
    client.once("data", (head: Buffer) => relay(client, head, server, alias));
  });
  async function open(): Promise<BrowserContext> {
    const [version] = await Promise.all([browser.version(), once(proxy.listen(0, "127.0.0.1"), "listening")]);
    return browser.createBrowserContext({
      proxyServer: `127.0.0.1:${(proxy.address() as AddressInfo).port}`,
      // Unless it is told so, Chromium lets all of loopback past. Firefox cannot let just one port past.
      proxyBypassList: /firefox/i.test(version) ? [] : ["<-loopback>", server.host],
      downloadBehavior: { policy: "deny" },
    });
  }
  const context = open();
  return {
    context,
    async close() {
      await context.then((made) => made.close()).catch(() => {});
      proxy.close();
    },
  };
}

/** A later request on the same connection may name another host. It goes to the server too, which refuses it. */
function relay(client: Socket, head: Buffer, server: URL, alias: URL): void {
  const [method, target = ""] = head.toString("latin1").split(" ", 2);
  const isTunnel = method === "CONNECT" && target === server.host;
  if (!isTunnel && ![server, alias].some(({ origin }) => target.startsWith(`${origin}/`))) return void client.destroy();
  const upstream = connect({ host: server.hostname, port: Number(server.port), noDelay: true });
  upstream.on("error", () => client.destroy());
  client.on("close", () => upstream.destroy());
  if (isTunnel) client.write("HTTP/1.1 200 OK\r\n\r\n");
  else upstream.write(head);
  client.pipe(upstream).pipe(client);
}
