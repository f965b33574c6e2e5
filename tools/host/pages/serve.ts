/**
 * The one way that a tool serves pages: on loopback, and only to its own pages. A foreign Host is refused, which
 * stops DNS rebinding, and so is any request that another site's page makes.
 */
import { messageOf } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { refusalOf } from "./same-origin.ts";

const HOSTNAME = "127.0.0.1";
const MAX_BODY_BYTES = 256 * 1024 * 1024;

/** What a careful game ships with: WebAssembly, and no generated or inline script. */
const CONTENT_SECURITY_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; media-src 'self' data: blob:; " +
  "connect-src 'self' data: blob:; worker-src 'self' blob:; base-uri 'none'";

export interface ServeOptions<Data> {
  /** 0 takes any free port. */
  readonly port: number;
  /** The origin of one other site, whose pages are let in. */
  readonly guest?: string;
  /** For a page that the user wrote, which may run and load what it would elsewhere. */
  readonly isUsersPage?: boolean;
  /** The origin of one other site, whose pages may be shown in a frame. */
  readonly frames?: string;
  /** Returns nothing after upgrading to a WebSocket. */
  handle(request: Request, server: Bun.Server<Data>): Response | undefined | Promise<Response | undefined>;
  readonly websocket?: Bun.WebSocketHandler<Data>;
}

export function serve<Data = undefined>({
  port,
  guest,
  isUsersPage,
  frames,
  handle,
  websocket = { message() {} },
}: ServeOptions<Data>): Bun.Server<Data> {
  async function respond(request: Request, server: Bun.Server<Data>): Promise<Response | undefined> {
    const refusal = request.headers.get("Origin") === guest ? undefined : refusalOf(request, server.port as number);
    const response = refusal ? new Response(refusal, { status: 403 }) : await handle(request, server);
    const policy = isUsersPage ? "frame-ancestors 'self'" : `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`;
    response?.headers.set("Content-Security-Policy", frames ? `${policy}; frame-src ${frames}` : policy);
    response?.headers.set("Cross-Origin-Resource-Policy", "same-origin");
    if (!isUsersPage) response?.headers.set("X-Content-Type-Options", "nosniff");
    response?.headers.set("Cache-Control", "no-store");
    return response;
  }
  try {
    return Bun.serve<Data>({
      hostname: HOSTNAME,
      port,
      websocket,
      development: false,
      idleTimeout: 120,
      maxRequestBodySize: MAX_BODY_BYTES,
      fetch: respond,
      error: (error) => new Response(messageOf(error), { status: 500 }),
    });
  } catch (error) {
    throw new UsageError(`cannot listen on port ${port}: ${messageOf(error)}; choose another with --port`, {
      cause: error,
    });
  }
}

export function fileResponse(file: Blob | undefined): Response {
  return file
    ? new Response(file, { headers: { "Content-Type": file.type } })
    : new Response("not found", { status: 404 });
}

/** For another program, which would not say which port it took when given 0. */
export function freePort(): number {
  using listener = Bun.listen({ hostname: HOSTNAME, port: 0, socket: { data() {} } });
  return listener.port;
}
