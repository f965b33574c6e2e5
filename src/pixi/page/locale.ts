/**
 * The time zone and the language in which dates and numbers are written. Each is noted only if the page depends on it. The
 * tools put a replay's browser in the recording's zone, which no script could do as exactly.
 */

import type { Page } from "./page.ts";
import { replaceCalls, replaceConstructor } from "./patches.ts";
import { TIME_ZONE } from "./protocol.ts";

const IN_LOCAL_TIME = /^([gs]et(?!UTC|Time$)|to(Date|Time|Locale\w*)?String)/;
const FORMATS = ["Collator", "DateTimeFormat", "ListFormat", "NumberFormat", "PluralRules", "RelativeTimeFormat"];

export function takeLocale(page: Page): void {
  const { DateTimeFormat } = Intl;
  const noteZone = (): string => page.ask(TIME_ZONE, () => new DateTimeFormat().resolvedOptions().timeZone);
  function withLocale(args: unknown[], at = 0): unknown[] {
    const given = [...args];
    if (given[at] === undefined || String(given[at]) === "")
      given[at] = page.ask("locale", () => new DateTimeFormat().resolvedOptions().locale);
    return given;
  }

  for (const { prototype } of [Date, Number, BigInt, String])
    replaceCalls(prototype, (name, original) => {
      const needsZone = prototype === Date.prototype && IN_LOCAL_TIME.test(name);
      const needsLocale = /locale/i.test(name);
      if (!needsZone && !needsLocale) return undefined;
      return function (...args) {
        if (needsZone) noteZone();
        return original.apply(this, needsLocale ? withLocale(args, name === "localeCompare" ? 1 : 0) : args);
      };
    });
  replaceConstructor("Date", (make, args) => {
    if (args.length > 1 || typeof args[0] === "string") noteZone();
    return make(...args);
  });

  for (const name of FORMATS) {
    const prepared = (args: unknown[]): unknown[] => {
      if (name === "DateTimeFormat") noteZone();
      return withLocale(args);
    };
    const format = new Proxy(Reflect.get(Intl, name), {
      apply: (original, self, args) => Reflect.apply(original, self, prepared(args)),
      construct: (original, args, made) => Reflect.construct(original, prepared(args), made),
    });
    Reflect.set(Intl, name, format);
  }
}
