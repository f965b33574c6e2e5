import { expect, test } from "bun:test";
import { installTraps } from "../../tools/audit/traps.ts";

test("traps pass calls on, and leave the globals as they were", () => {
  const owners = [
    Math,
    Date,
    Date.prototype,
    String.prototype,
    Number.prototype,
    Intl.Collator.prototype,
    performance,
    crypto,
  ];
  const look = () => [owners.map((owner) => Object.getOwnPropertyDescriptors(owner)), Date, setTimeout, process.hrtime];
  const [before, { env }] = [look(), process];
  const used = [];
  const remove = installTraps((name) => used.push(name));
  const results = [Math.hypot(3, 4), new Date(5).getTime(), new Date() instanceof Date, 2 ** 10];
  remove();
  expect(results).toEqual([5, 5, true, 1024]);
  expect(used).toEqual(["Math.hypot", "new Date"]);
  expect(look()).toEqual(before);
  expect(process.env).toBe(env);
});
