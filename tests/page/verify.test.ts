import { expect } from "bun:test";
import { findBrowser } from "../../tools/host/engines/find-browser.ts";
import { testIn, wholeChromium } from "../support/browsers.ts";
import { useProjects } from "../support/project.ts";
import { DOT, ON_PAGE, recordPage } from "./pages.ts";

const makeProject = useProjects();

testIn("chromium")("a page is recorded and verified as it is, and a change or an error in it fails at its tick", () => {
  const project = makeProject(DOT);
  expect(recordPage(project)).toMatchObject({ code: 0 });
  for (const executable of new Set([wholeChromium()[0], findBrowser("chromium")[0]])) {
    project.env.TICKTAPE_CHROMIUM = executable;
    expect(project.json("verify", ...ON_PAGE)).toMatchObject({ code: 0, results: [{ ticks: 60 }] });
  }
  project.edit("game.js", "x += 5", "x += 6");
  expect(project.json("verify", ...ON_PAGE).results).toMatchObject([{ tick: 11, fields: { changed: ["Page.draws"] } }]);
  project.edit("game.js", "x += 6", "x.y.z = 1");
  expect(project.run("verify", ...ON_PAGE)).toMatchObject({
    code: 1,
    out: expect.stringMatching(/tick 11.*game\.js:3:/s),
  });
});
