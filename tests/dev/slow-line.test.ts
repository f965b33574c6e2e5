import { expect, test } from "bun:test";
import { slowLine } from "../../tools/dev/slow-line.ts";
import { until } from "./dev-project.ts";

test("nothing overtakes, with jitter or when the delay is cut", async () => {
  const conditions = { delayMs: 30, jitterMs: 30 };
  const send = slowLine(() => conditions);
  const [sent, heard] = [Array.from({ length: 100 }, (_, index) => index), []];
  for (const number of sent) {
    if (number === 50) Object.assign(conditions, { delayMs: 0, jitterMs: 0 });
    send(() => heard.push(number));
  }
  await until(() => heard.length === sent.length);
  expect(heard).toEqual(sent);
});
