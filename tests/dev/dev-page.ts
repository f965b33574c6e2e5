/** The dev page from end to end. */
import { useDevPage } from "./dev-tab.ts";
import { testControls } from "./page-controls.ts";
import { testEdits } from "./page-edits.ts";
import { testFiles } from "./page-files.ts";

export function testDevPage(browser) {
  const tab = useDevPage(browser);
  for (const declare of [testFiles, testEdits, testControls]) declare(tab);
}
