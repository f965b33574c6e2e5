/** Fonts that the page waits for. Those that only its styles use change text metrics, which are answers of the machine. */

import type { Page } from "./page.ts";
import { holdMethods, replaceGetter, replaceMethod } from "./patches.ts";

export function takeFonts(page: Page): void {
  const set: FontFaceSet = Object.getPrototypeOf(document.fonts);
  const { load } = FontFace.prototype;
  const loads = new WeakMap<FontFace, Promise<FontFace>>();
  function loadOf(face: FontFace): Promise<FontFace> {
    const loaded = loads.get(face) ?? page.hold(load.call(face), `the font ${face.family}`);
    loads.set(face, loaded);
    return loaded;
  }
  replaceMethod(FontFace.prototype, "load", (_, self) => loadOf(self));
  replaceGetter(FontFace.prototype, "loaded", loadOf);
  holdMethods(page, set, ["load"]);
  const readyOf = replaceGetter(set, "ready", (self): unknown =>
    page.hold(() => readyOf(self), "document.fonts.ready"),
  );

  // A font may load because text was laid out, at a time that no call shows. So each poll is a question, until it has loaded.
  const polls = new Map<string, number>();
  function poll<T extends string | boolean>(question: string, last: T, askMachine: () => T): T {
    const count = polls.get(question) ?? 1;
    const answer = page.ask(`${question} #${count}`, askMachine);
    if (answer !== last) polls.set(question, count + 1);
    return answer;
  }
  replaceMethod(set, "check", (original, self, args) =>
    poll(`fonts.check(${args})`, true, () => Reflect.apply(original, self, args)),
  );
  replaceGetter(set, "status", (_, original) => poll("fonts.status", "loaded", original));
  replaceGetter(FontFace.prototype, "status", ({ family, style, weight }, original) =>
    poll(`status of font ${family.replaceAll('"', "")} ${style} ${weight}`, "loaded", original),
  );
}
