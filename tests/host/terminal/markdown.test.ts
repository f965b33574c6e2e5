import { expect, test } from "bun:test";
import { markdownTable, reportTable } from "../../../tools/host/terminal/markdown.ts";

const html = (lines) => Bun.markdown.html(lines.join("\n"));

test.each(["a|b", "a\\|b", "`a`", "<img src=x>", "*a* _b_ ~~c~~", "[a](b)", "&amp;"])(
  "%s stays text in a cell",
  (text) => {
    expect(html(markdownTable(["A", "B"], [[text, "end"]]))).toContain(`<td>${Bun.escapeHTML(text)}</td><td>end</td>`);
  },
);

test("a line break ends no row, and a mention is code", () => {
  expect(markdownTable(["A"], [["a\nb @team"]])[2]).toBe("| a\\\\u000ab <code>@team</code> |");
});

test("a terminal report becomes a row", () => {
  const lines = ["\u001b[31mNOT UPDATED\u001b[39m A b.json  note", "  why"];
  expect(reportTable([{ file: "A b.json", lines }])[2]).toBe("| A b.json | NOT UPDATED | note<br>why |");
});
