import { expect, test } from "bun:test";
import { configWords } from "../../../tools/host/flags/config-flag.ts";
import { shellLine, shellWord } from "../../../tools/host/terminal/words.ts";
import { useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";

const project = useProjects();

test.each([
  ["C:/runs/win.json", "C:/runs/win.json"],
  ["speed=-2.5", "speed=-2.5"],
  ["my runs/win.json", '"my runs/win.json"'],
  ["bun,node", '"bun,node"'],
  ["it's 5%", `"it's 5%"`],
  ["-a.json", '"-a.json"'],
])("%s has one spelling on every system", (word, spelling) => {
  expect([shellWord(word, "linux"), shellWord(word, "win32")]).toEqual([spelling, spelling]);
});

test.each([
  ["it's $5", "'it'\\''s $5'", "'it''s $5'"],
  ["won!", "'won!'", '"won!"'],
  ["%OS%", "'%OS%'", "'%OS%'"],
])("%s, which some shell expands in double quotes, is quoted for each system", (word, posix, windows) => {
  expect([shellWord(word, "linux"), shellWord(word, "win32")]).toEqual([posix, windows]);
});

const WORDS = [
  ...["my runs/win (1).json", "R&D;a|b", "it's", "a,b", "@home", "-a.json", "-0.5", "50%"],
  ...configWords({ speed: 2, deck: ["ace", { "a b": null }], title: 'a "$b" `c` %OS% & d! \\ é' }),
];

function heardThrough(script, ...shell) {
  const { dir } = project({
    "echo.js": "console.log(JSON.stringify(process.argv.slice(2)));",
    [script]: `${shell[0] === "cmd" ? "@" : ""}${shellLine("bun", "echo.js", ...WORDS)}\n`
      // A batch file, unlike the prompt, needs each one twice.
      .replaceAll("%", shell[0] === "cmd" ? "%%" : "%"),
  });
  return JSON.parse(Bun.spawnSync([...shell, script], { cwd: dir }).stdout.toString());
}

testWith("sh")("sh passes a suggested command on unchanged", () => {
  expect(heardThrough("line.sh", "sh")).toEqual(WORDS);
});

testWith("cmd").each([
  ["cmd", "line.cmd", ["/c"]],
  ["powershell", "line.ps1", ["-NoProfile", "-ExecutionPolicy", "Bypass", "-File"]],
  ["pwsh", "line.ps1", ["-NoProfile", "-File"]],
])("%s passes a suggested command on unchanged", (shell, script, flags) => {
  expect(heardThrough(script, shell, ...flags)).toEqual(WORDS);
});
