import { expect, test } from "bun:test";
import { importConfig, plainConfig } from "../../../tools/host/project/config-file.ts";
import { useProjects } from "../../support/project.ts";

const makeProject = useProjects();
const folderWith = (text) => makeProject({ "ticktape.config.ts": text }).dir;

test.each([
  'export default { games: [{ module: "game.ts" }] }',
  'import type { Config } from "ticktape/config";\r\n\r\nexport default {\r\n  fixtures: "a",\r\n} satisfies Config;\r\n',
  String.raw`export default { /* } */ fixtures: 'a\\b\u00e9\x41"', // }
    "check": { rules: { "no-throw": true, }, }, fixtures: "last" };`,
])("a config of plain data is read as it is imported: %j", async (text) => {
  const folder = folderWith(text);
  expect(plainConfig(folder)).toEqual(await importConfig(folder));
});

test.each([
  'export default { fixtures: "a" + "b" };',
  "export default { fixtures: `a` };",
  "export default { fixtures: process.env.HOME };",
  'import "./first.ts";\nexport default {};',
  'import type { Config } from "ticktape/config"\nprocess.exit()\nexport default {};',
  'export default { fixtures: "a" }; { process.exit() }',
  'export default { fixtures: "a" }.fixtures;',
  "export default { games: [ };",
])("any other is left to a process: %j", (text) => {
  expect(plainConfig(folderWith(text))).toBeUndefined();
});
