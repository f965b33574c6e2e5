import { expect, test } from "bun:test";
import { coinsFiles, useProjects } from "../support/project.ts";
import { useAgents } from "./agent.ts";

const project = useProjects();
const connect = useAgents({ versionNegotiation: { mode: { pin: "2026-07-28" } } });

test("a client that speaks only revision 2026-07-28 plays a game, and is told of its mistakes", async () => {
  const { client, call, refusal, protocolErrors } = await connect(project(coinsFiles()));
  expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  expect(client.getInstructions()).toContain("Call start");
  await call("start", { seed: 1 });
  await call("step", { ticks: 3 });
  expect(await call("step", { ticks: 2 })).toMatchObject({ tick: 5 });
  expect(await refusal("read", { name: "nothing" })).toContain("nothing");
  expect(protocolErrors).toEqual([]);
});
