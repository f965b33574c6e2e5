/**
 * `bun firefox-keeper.ts <pid> <file>` returns once a Firefox runs and `file` says where. Both go when `pid` has gone.
 * Bun ends a test file's children with the file, so the Firefox belongs to a grandchild, which stays.
 */
import { rmSync, writeFileSync } from "node:fs";
import { onExit } from "signal-exit";
import { attempt } from "../../src/values/internal.ts";
import { launchBrowser } from "../../tools/host/engines/browser.ts";

const [owner, file, role] = process.argv.slice(2);

async function startKeeper() {
  const keeper = Bun.spawn([process.execPath, import.meta.path, owner, file, "keeper"], {
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  const { value } = await keeper.stdout.getReader().read();
  const said = new TextDecoder().decode(value).trim();
  if (said !== "ready") throw new Error(`Firefox did not start: ${said}`);
}

async function keep() {
  const { browser, close } = await launchBrowser("firefox");
  const { pid } = browser.process();
  const address = browser.wsEndpoint();
  // Firefox takes one client at a time.
  await browser.disconnect();
  onExit(() => rmSync(file, { force: true }));
  writeFileSync(file, JSON.stringify({ pid, address }));
  console.log("ready");
  while (attempt(() => process.kill(Number(owner), 0)).ok) await Bun.sleep(200);
  await close();
}

await (role === "keeper" ? keep().catch(({ message }) => console.log(message)) : startKeeper());
process.exit();
