/** A command's report as one page, light or dark. It has no script and loads nothing, and whatever a game says stays text. */
import type { OutputKind } from "../files/write.ts";
import { plain } from "../terminal/words.ts";

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1b2230, #e6e9ef); --dim: light-dark(#5b6575, #9aa4b5);
  --rule: light-dark(#e1e5eb, #2c3340); --card: light-dark(#fff, #181d26); --bad: light-dark(#b9312a, #ff8a80); }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 72rem; padding: 2rem 1rem; font: 15px/1.5 system-ui, sans-serif; color: var(--ink);
  background: light-dark(#f5f6f8, #0f131a); font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.8rem; } h2 { margin: 0; font-size: 1.15rem; } h3 { margin: 0; font-size: .92rem; }
p { margin: .25rem 0 .75rem; } .note, h1 span, .label span, .figure { color: var(--dim); } h1 span { font-weight: 400; }
section { margin-top: 1rem; padding: 1.25rem; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }
code { display: block; padding: .4rem .6rem; font-size: .8rem; background: #8881; border-radius: 6px; user-select: all; }
`;

export interface PageHead {
  readonly command: string;
  readonly subject: string;
  /** What the command adds to the shared style. */
  readonly style: string;
}

export function text(words: string): string {
  return Bun.escapeHTML(plain(words));
}

export function reportHtml({ command, subject, style }: PageHead, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${text(subject)} · ticktape ${command}</title>
<style>${STYLE}${style}</style>
</head>
<body>
<h1>${text(subject)} <span>${command}</span></h1>
${body}
</body>
</html>
`;
}

export function section(title: string, note: string, body: string): string {
  return `<section><h2>${text(title)}</h2><p class="note">${text(note)}</p>\n${body}</section>`;
}

/** The pages that this command wrote, which are all that its `--html` may replace. */
export function pageOutput(command: string, name: string): OutputKind {
  const title = new RegExp(String.raw`<title>[^<]* · ticktape ${command}\s*</title>`);
  return { name, matches: (page) => /^\s*<!doctype html>/i.test(page) && title.test(page) };
}
