/**
 * Where a debugger attaches. It passes messages to and from the inspector of the game's process, whose own address stays
 * secret. Bun can wait for a debugger only before it runs any code, and then breakpoints would fire in every earlier tick.
 */
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { freePort, serve } from "../host/pages/serve.ts";

const WEB_DEBUGGER = "https://debug.bun.sh";
const OWN_FOLDERS = ["src/", "tools/", "dist/"].map((folder) =>
  fileURLToPath(new URL(`../../${folder}`, import.meta.url)),
);

const OWN_CODE = `^(${[...OWN_FOLDERS, "ticktape:generated"].map(RegExp.escape).join("|")})`;

/** What the pause needs, whatever the client's settings are. Clients count their ids up from 1, and never get this far. */
const FIRST_OWN_ID = 2 ** 30;
const OWN_REQUESTS = [
  { method: "Debugger.setBreakpointsActive", params: { active: true } },
  { method: "Debugger.setPauseOnDebuggerStatements", params: { enabled: true } },
  // A pause in these files is put off until other code runs, so it comes on the first line of the game's system.
  { method: "Debugger.setShouldBlackboxURL", params: { url: OWN_CODE, isRegex: true, shouldBlackbox: true } },
].map((request, index) => ({ id: FIRST_OWN_ID + index, ...request }));

export class DebuggerDoor implements Disposable {
  /** For the inspector of the game's process. */
  readonly inner = `ws://127.0.0.1:${freePort()}/${crypto.randomUUID()}`;
  readonly #attached = Promise.withResolvers<void>();
  readonly #server: Bun.Server<WebSocket>;
  readonly #path: string;
  #isOpen = false;

  /** An address with a chosen port is the same each time, so that an editor can keep it. */
  constructor(port?: number) {
    this.#path = port === undefined ? `/${crypto.randomUUID()}` : "/";
    this.#server = serve<WebSocket>({
      port: port ?? 0,
      guest: WEB_DEBUGGER,
      handle: (request, server) => this.#admit(request, server),
      websocket: {
        idleTimeout: 0,
        open: (client) => {
          client.data.onmessage = ({ data }) => {
            const { id = 0 } = JSON.parse(data);
            if (id < FIRST_OWN_ID) client.send(data);
            else if (id === OWN_REQUESTS.at(-1)?.id) this.#attached.resolve();
          };
          client.data.onclose = () => client.close();
        },
        message({ data: inspector }, message) {
          inspector.send(message);
          if (!message.includes('"Inspector.initialized"')) return;
          for (const request of OWN_REQUESTS) inspector.send(JSON.stringify(request));
        },
        close: (client) => client.data.close(),
      },
    });
  }

  get url(): string {
    return `ws://127.0.0.1:${this.#server.port}${this.#path}`;
  }

  get webUrl(): string {
    return this.url.replace("ws://", `${WEB_DEBUGGER}/#`);
  }

  /** Lets debuggers in, and settles once one has set itself up. */
  open(): Promise<void> {
    this.#isOpen = true;
    return this.#attached.promise;
  }

  [Symbol.dispose](): void {
    void this.#server.stop(true);
  }

  async #admit(request: Request, server: Bun.Server<WebSocket>): Promise<Response | undefined> {
    if (new URL(request.url).pathname !== this.#path) return new Response("not found", { status: 404 });
    if (!this.#isOpen) return new Response("the replay has not reached its tick yet", { status: 503 });
    const inspector = new WebSocket(this.inner);
    await once(inspector, "open");
    if (server.upgrade(request, { data: inspector })) return undefined;
    inspector.close();
    return new Response("this address is for a debugger", { status: 426 });
  }
}
