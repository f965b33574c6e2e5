/**
 * One run of a page, in a browser context of its own and on a server of its own. So nothing is left of an earlier run, and
 * every request on that server is this run's. The context's proxy lets it seem to be at the recording's port.
 */
import { randomUUID } from "node:crypto";
import type { Browser, Viewport } from "puppeteer-core";
import {
  OWN_PATH,
  type PageSetting,
  PORT,
  TIME_ZONE,
  type TickRequest,
  type TickResult,
} from "../../../src/pixi/page/protocol.ts";
import { refusalOf } from "../pages/same-origin.ts";
import type { PageConditions } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import type { Opening } from "./page-calls.ts";
import { pageScript } from "./page-script.ts";
import { openSealedContext } from "./sealed-context.ts";
import type { Site } from "./site.ts";

/** A page is code that its owner trusts. It may run as it likes, and may reach only this server. */
export const CONTENT_SECURITY_POLICY =
  "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'";

/** Slow assets wait this long, in turn. So of any few that are asked for together, a later one arrives first. */
const SLOW_MS = [120, 80, 40, 0];

/** Where a run that no person played believes that it is. */
const USUAL_PORT = 18425;

export interface ReplayTab {
  /** Tick 0. */
  readonly opened: Promise<TickResult>;
  tick(request: TickRequest): Promise<TickResult>;
  picture(): Promise<string>;
  close(): Promise<void>;
}

/** Its promises reject if the page goes away. */
export function openReplayTab(browser: Browser, site: Site, opening: Opening, conditions: PageConditions): ReplayTab {
  const { seed, setting, paints, shownTick } = opening;
  const [script, socketPath] = [`${OWN_PATH}page.js`, `${OWN_PATH}${randomUUID()}`];
  const port = portOf(setting);
  const origin = `http://127.0.0.1:${port}`;
  let socket: Bun.ServerWebSocket | undefined;
  let requests = 0;
  let next = Promise.withResolvers<string>();
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    development: false,
    async fetch(request): Promise<Response | undefined> {
      const { pathname } = new URL(request.url);
      if (pathname === socketPath && !socket && server.upgrade(request)) return undefined;
      const refusal = refusalOf(request, port);
      if (refusal) return new Response(refusal, { status: 403 });
      if (conditions.hasSlowAssets) await Bun.sleep(SLOW_MS[requests++ % SLOW_MS.length]);
      // At its real address, since each tick would take longer through the proxy.
      const socketUrl = `ws://127.0.0.1:${server.port}${socketPath}`;
      const start = { seed, setting, paints, shownTick, socket: socketUrl, observe: site.observePath };
      const response = await (pathname === script ? pageScript(start) : site.respond(request, script));
      response.headers.set("Content-Security-Policy", CONTENT_SECURITY_POLICY.replace(";", ` ${socketUrl};`));
      return response;
    },
    websocket: {
      idleTimeout: 0,
      maxPayloadLength: 256 * 1024 * 1024,
      open(opened) {
        socket = opened;
      },
      message: (_, text) => next.resolve(String(text)),
      close: () => next.reject(new Error("the page was left, reloaded or closed")),
    },
  });

  async function result(): Promise<TickResult> {
    const found: TickResult = JSON.parse(await next.promise);
    next = Promise.withResolvers();
    next.promise.catch(() => {});
    if (found.refusal) throw new UsageError(found.refusal);
    const inSource = async <T extends { stack?: string }>(item: T): Promise<T> => ({
      ...item,
      stack: item.stack && (await site.sourceStack(item.stack, origin)),
    });
    const { error, uncontrolled } = found;
    if (!error && !uncontrolled) return found;
    return {
      ...found,
      error: error && (await inSource(error)),
      uncontrolled: await Promise.all((uncontrolled ?? []).map(inSource)),
    };
  }

  const sealed = openSealedContext(browser, server.url, new URL(origin));
  const page = sealed.context.then(async (made) => {
    const opened = await made.newPage();
    opened.once("error", (error) => next.reject(error));
    await opened.setViewport(viewportOf(setting));
    const zone = setting.answers[TIME_ZONE];
    if (typeof zone === "string") await opened.emulateTimezone(zone);
    await opened.goto(addressOf(origin, site, setting), { timeout: 0 });
    return opened;
  });
  return {
    opened: Promise.all([page, result()]).then(([, first]) => first),
    async tick(request) {
      const resize = request.inputs.findLast(({ type }) => type === "resize");
      if (resize) await (await page).setViewport(viewportOf({ ...setting, ...resize.init }));
      socket?.send(JSON.stringify(request));
      return result();
    },
    picture: async () => (await page).screenshot({ encoding: "base64" }),
    async close() {
      await server.stop(true);
      await sealed.close();
    },
  };
}

/** The same in each run, since a page may draw its own address, or make a seed of it. */
export function portOf({ answers }: PageSetting): number {
  const port = answers[PORT];
  return typeof port === "number" && Number.isInteger(port) && port >= 1024 && port < 65_536 ? port : USUAL_PORT;
}

export function addressOf(origin: string, { path }: Site, { address }: PageSetting): string {
  return origin + path + (/^[?#]/.test(address) ? address : "");
}

function viewportOf({ width, height, pixelRatio }: PageSetting): Viewport {
  return { width, height, deviceScaleFactor: pixelRatio };
}
