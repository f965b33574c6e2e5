import { expect, test } from "bun:test";
import { join } from "node:path";
import { ROOT, useProjects } from "../support/project.ts";

const project = useProjects();

test("counters can be read between calls, and a line tells how often it ran", () => {
  const from = (name: string) => JSON.stringify(join(ROOT, "tools/host/coverage", name));
  const { dir } = project({
    "sign.ts": "export default function sign(x: number) {\n  if (x < 0)\n    return -1;\n  return 1;\n}",
    "search.ts": `import { Counters } from ${from("counters.ts")};
      import { planCoverage } from ${from("instrument.ts")};
      import { lineCounts } from ${from("plan.ts")};
      const module = Bun.resolveSync("./sign.ts", import.meta.dir);
      const { plan } = planCoverage([{ module }]);
      const counters = new Counters(plan);
      const { default: sign } = await import(module);
      const after = (x) => (sign(x), [counters.counts()[module].filter(Boolean).length, lineCounts(plan[module], counters.counts()[module]).get(3)]);
      console.log(JSON.stringify([1, 2, -1, -2].map(after)));`,
  });
  const { stdout } = Bun.spawnSync([process.execPath, "search.ts"], { cwd: dir, stderr: "inherit" });
  expect(stdout.toString().trim()).toBe("[[4,0],[4,0],[6,1],[6,2]]");
});
