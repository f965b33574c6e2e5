import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { ROOT } from "../../support/project.ts";

test.each(["", "process.exit(3);", 'throw new Error("lost");'])(
  "a scratch folder goes when its tool ends: %j",
  (end) => {
    const code = `
    import { makeScratchFolder } from ${JSON.stringify(`${ROOT}/tools/host/files/scratch-folder.ts`)};
    console.log(makeScratchFolder().path);
    ${end}`;
    const folder = Bun.spawnSync([process.execPath, "-e", code]).stdout.toString().trim();
    expect(folder).toContain("ticktape-");
    expect(existsSync(folder)).toBe(false);
  },
);
