import { expect, test } from "bun:test";
import { attempt } from "../../src/core/failure.ts";
import { CLI, COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const RECORD = ["record", "--policy", "policies/win.ts", "--seed", "0", "--out", "new.replay.json"];

function coinsThat(code) {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "function dropCoin", `function dropCoin() { ${code} }\nfunction unused`);
  return coins;
}

test.each([[RECORD], [["update"]], [["inspect", COINS_FIXTURE, "--at", "200"]]])(
  "%j fails if the game ends the process with 0",
  (args) => {
    const coins = coinsThat("process.exit(0);");
    expect(coins.json(...args)).toMatchObject({ code: 1, error: expect.stringContaining("ended the process") });
  },
);

test.each([
  [[...RECORD, "--depth", "3"], "--depth tunes a built-in policy"],
  [["update", "--budget", "9"], "needs --repair"],
  [["audit", "--ticks", "9"], "needs --seeds"],
])("%j is refused, since the last flag would do nothing", (args, reason) => {
  expect(project(coinsFiles()).run(...args)).toMatchObject({ code: 2, err: expect.stringContaining(reason) });
});

test.skipIf(process.platform === "win32")("a game that loops for ever ends when the command is killed", async () => {
  const coins = coinsThat("console.error(process.pid); for (;;);");
  const command = Bun.spawn([process.execPath, CLI, "verify"], { cwd: coins.dir, env: coins.env, stderr: "pipe" });
  const log = command.stderr.getReader();
  const pid = Number(Buffer.from((await log.read()).value).toString());
  expect(pid).toBeGreaterThan(1);
  command.kill("SIGKILL");
  // The pipe closes when the last process that holds it has gone.
  const { done } = await Promise.race([log.read(), Bun.sleep(10_000).then(() => ({ done: false }))]);
  if (!done) attempt(() => process.kill(pid, "SIGKILL"));
  expect(done).toBe(true);
});
