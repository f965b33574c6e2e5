/** Leads a page's WebSocket, and a visit to a listed page, from Vite to the back end. Nothing else gets there. */
import type { IncomingMessage } from "node:http";
import { BlockList, connect, isIPv6, type Socket } from "node:net";
import { resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { pipeline } from "node:stream";
import type { Connect, HttpServer, ResolvedConfig } from "vite";
import { APP_SOCKET } from "../dev/page/app-paths.ts";
import { refusalOf } from "../host/pages/same-origin.ts";
import type { BackEnd } from "./back-end.ts";

const HANDSHAKE = ["connection", "upgrade", "sec-websocket-key", "sec-websocket-version"];

interface Place {
  readonly scheme: "http" | "https";
  readonly port: number;
}

/**
 * Passes on a page's WebSocket. It must come from this machine and from Vite's own origin, wherever Vite listens. The
 * back end checks the size and the shape of each message.
 */
export function passOnSockets(server: HttpServer, vite: Place, started: BackEnd): void {
  server.on("upgrade", async (request: IncomingMessage, socket: Socket, head: Buffer) => {
    if (request.url?.split("?")[0] !== APP_SOCKET) return;
    socket.on("error", () => socket.destroy());
    const refusal = whyRefused(request, vite);
    if (refusal) return refuse(socket, "403 Forbidden", refusal);
    const port = (await started)?.port;
    if (!port) return refuse(socket, "503 Service Unavailable", "ticktape dev is not running");
    const backEnd = connect(port, "127.0.0.1");
    const handshake = HANDSHAKE.map((name) => `${name}: ${request.headers[name] ?? ""}`);
    backEnd.write([`GET ${request.url} HTTP/1.1`, `host: 127.0.0.1:${port}`, ...handshake, "", ""].join("\r\n"));
    backEnd.write(head);
    pipeline(socket, backEnd, socket, () => socket.destroy());
  });
}

function whyRefused({ socket, headers, method = "" }: IncomingMessage, { scheme, port }: Place): string | undefined {
  // A program on another machine can send any headers that it likes.
  if (!isLoopback(socket.remoteAddress ?? "")) return "refused: the request came from another machine";
  const asked = ["host", "origin", "sec-fetch-site"].filter((name) => name in headers);
  return refusalOf(
    { method, headers: new Headers(asked.map((name): [string, string] => [name, String(headers[name])])) },
    port,
    scheme,
  );
}

function isLoopback(address: string): boolean {
  const loopback = new BlockList();
  loopback.addAddress("127.0.0.1");
  loopback.addAddress("::1", "ipv6");
  return loopback.check(address, isIPv6(address) ? "ipv6" : "ipv4");
}

function refuse(socket: Socket, status: string, why: string): void {
  socket.end(`HTTP/1.1 ${status}\r\nconnection: close\r\ncontent-length: ${why.length}\r\n\r\n${why}`);
}

/**
 * Sends a browser that opens a listed page on to the recorder. That server gets every file from Vite in the way that a
 * replay does, so both run the same code.
 */
export function toRecorder(
  { root, base }: ResolvedConfig,
  backEnd: () => BackEnd | undefined,
): Connect.NextHandleFunction {
  return async ({ url = "", headers, socket }, response, next) => {
    // Another machine could not reach the recorder.
    if (headers["sec-fetch-dest"] !== "document" || !isLoopback(socket.remoteAddress ?? "")) return next();
    const [, path, search] = /^([^?]*)(.*)$/s.exec(url) as RegExpExecArray;
    if (new URLSearchParams(search).get("ticktape") === "off") return next();
    const asked = resolve(root, unescapeUrl(path).replace(/\/$/, "/index.html").slice(base.length));
    const page = (await backEnd())?.pages.find(({ file }) => file === asked);
    if (!page) return next();
    response.writeHead(307, { Location: page.url + search, "Cache-Control": "no-store" });
    response.end();
  };
}
