/** WebKit, through its WebDriver on loopback: WebKitGTK's `WebKitWebDriver`, or Safari's `safaridriver`. */
import { messageOf } from "../../../src/values/internal.ts";
import { freePort } from "../pages/serve.ts";
import { provideDisplay } from "./display.ts";
import type { OnBeat, Tab } from "./engine.ts";
import { makeProcessGroups, type ProcessGroups, type Program } from "./process-groups.ts";
import { runInWorker } from "./realm/page-host.ts";

const START_MS = 60_000;
const QUIT_MS = 2_000;

/** WebDriver takes one command at a time and carries no events, so a run is started and then asked after. */
const START_RUN = `
  window.beat = [];
  window.reportBeat = (beat) => { window.beat = beat; };
  window.run = (${runInWorker})(...arguments);`;
const ASK_RUN = `
  const pause = new Promise((resolve) => setTimeout(resolve, 50, null));
  return Promise.race([window.run, pause]).then((answer) => ({ answer, beat: window.beat }));`;

export async function openWebKitTab(executable: string, url: string, onBeat: OnBeat): Promise<Tab> {
  const groups = makeProcessGroups();
  let session: string | undefined;
  let closed = false;

  async function close(): Promise<void> {
    closed = true;
    // Safari is no child of its driver: only the end of the session closes its window.
    if (session) await send("DELETE", session, undefined, QUIT_MS).catch(() => {});
    await groups.close();
  }

  function execute<T>(script: string, ...args: string[]): Promise<T> {
    return send("POST", `${session}/execute/sync`, { script, args });
  }

  async function run(host: string, bundle: string, job: string): Promise<string> {
    await execute(START_RUN, host, bundle, job);
    for (;;) {
      const { answer, beat } = await execute<{ answer: string | null; beat: number[] }>(ASK_RUN);
      if (closed) throw new Error("it was closed");
      onBeat(beat);
      if (answer !== null) return answer;
    }
  }

  try {
    const { origin, driver } = await startDriver(executable, groups);
    session = await startSession(origin, driver);
    await send("POST", `${session}/url`, { url }, START_MS);
    if (!(await execute('return typeof SharedArrayBuffer === "function";')))
      throw new Error("its pages cannot share memory with a worker; install a later version");
    return { run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function startDriver(executable: string, groups: ProcessGroups): Promise<{ origin: string; driver: Program }> {
  const { folder } = groups;
  const env = {
    ...process.env,
    ...(await provideDisplay(groups)),
    ...(process.platform === "linux" && {
      TMPDIR: folder,
      XDG_CACHE_HOME: folder,
      XDG_CONFIG_HOME: folder,
      XDG_DATA_HOME: folder,
      // GTK would otherwise start a message bus and its services, which leave the process group.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
      GSETTINGS_BACKEND: "memory",
      GIO_USE_PROXY_RESOLVER: "dummy",
      // Nothing is drawn, and OpenGL is slow to start.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      // WebKitGTK does not offer shared memory to a page just because it is isolated.
      JSC_useSharedArrayBuffer: "1",
    }),
  };
  const port = freePort();
  const origin = `http://127.0.0.1:${port}`;
  // Both drivers listen on loopback unless they are told otherwise.
  const driver = groups.start([executable, "-p", String(port)], env);
  await driver.until(() => send("GET", `${origin}/status`, undefined, QUIT_MS).catch(() => undefined));
  return { origin, driver };
}

/** Gives the session's URL. */
async function startSession(origin: string, driver: Program): Promise<string> {
  // A slow answer is for the watchdog to judge.
  const capabilities = { alwaysMatch: { timeouts: { script: 2 ** 31 - 1 } } };
  try {
    const { sessionId } = await send<{ sessionId: string }>("POST", `${origin}/session`, { capabilities }, START_MS);
    return `${origin}/session/${sessionId}`;
  } catch (error) {
    const advice = process.platform === "darwin" ? "To let Safari be driven, run safaridriver --enable once." : "";
    throw new Error(`${messageOf(error)}\n${driver.output()}${advice}`, { cause: error });
  }
}

async function send<T>(method: string, url: string, body?: object, timeoutMs?: number): Promise<T> {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined,
    proxy: false,
  });
  const { value } = (await response.json()) as { value: T & { error?: string; message?: string } };
  if (!response.ok) throw new Error(value.message || value.error);
  return value;
}
