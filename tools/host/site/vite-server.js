/**
 * Runs the project's own Vite with its own config, on loopback, until its channel to the command closes. It is JavaScript
 * because Node runs it, as Node runs the user's Vite. Its argument is a `ViteCall`.
 */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

process.once("disconnect", () => process.exit());
const { cwd, ...call } = JSON.parse(process.argv[2]);

/**
 * It comes last, and changes nothing of the code that the page gets.
 * @type {import("vite").Plugin}
 */
const alone = {
  name: "ticktape:alone",
  enforce: "post",
  config: {
    order: "post",
    handler(config) {
      // A proxy would let a replay reach other hosts, and a shared cache would disturb the user's running Vite.
      const { proxy, ...server } = config.server ?? {};
      config.server = { ...server, ws: false, open: false, ...(!process.env.TICKTAPE_WATCH && { watch: null }) };
      config.cacheDir = join(cwd, "node_modules/.vite/ticktape");
    },
  },
};

try {
  const folder = dirname(createRequire(join(cwd, "package.json")).resolve("vite/package.json"));
  const { createServer } = await import(pathToFileURL(join(folder, "dist/node/index.js")).href);
  const { httpServer, config } = await createServer({ ...call, logLevel: "silent", plugins: [alone] });
  await new Promise((resolve, reject) => httpServer.once("error", reject).listen(0, "127.0.0.1", resolve));
  const url = `${config.server.https ? "https" : "http"}://127.0.0.1:${httpServer.address().port}${config.base}`;
  process.send?.({ url, root: config.root });
} catch (error) {
  const { code, message = "" } = /** @type {NodeJS.ErrnoException} */ (error);
  const isMissing = code === "MODULE_NOT_FOUND" && message.includes("vite/package.json");
  process.send?.({ problem: isMissing ? "it is not installed; install the project's packages" : message });
}
