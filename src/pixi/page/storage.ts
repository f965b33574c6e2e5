/** Storage of the run's own. The page never reads, clears or changes what the user keeps at this address. */
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { holdMethods, replaceGetter, replaceMethod, replaceSetter, swallow } from "./patches.ts";

/** Databases and caches cannot live in memory, so each run has names of its own for them. */
const OURS = "ticktape-run:";
const PREFIX = `${OURS}${crypto.getRandomValues(new Uint32Array(2)).join("-")}:`;

type Items = Map<string, string>;

export function takeStorage(page: Page): void {
  const saved = Object.entries(page.start.setting.storage).map(([key, value]): [string, string] => [
    key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  takeWebStorage({ localStorage: new Map(saved), sessionStorage: new Map() });
  takeCookies();
  takeDatabases(page);
  if (window.caches) takeCaches(page);
}

function takeWebStorage(areas: Record<string, Items>): void {
  const itemsOf = new Map<Storage, Items>();
  const methods = {
    getItem: (items: Items, key: unknown) => items.get(String(key)) ?? null,
    setItem: (items: Items, key: unknown, value: unknown) => void items.set(String(key), String(value)),
    removeItem: (items: Items, key: unknown) => void items.delete(String(key)),
    clear: (items: Items) => items.clear(),
    key: (items: Items, index: number) => [...items.keys()][index] ?? null,
  };
  for (const [name, method] of Object.entries(methods))
    replaceMethod(Storage.prototype, name, (original, self, args) => {
      const items = itemsOf.get(self);
      return items ? method(items, args[0], args[1]) : Reflect.apply(original, self, args);
    });
  replaceGetter(Storage.prototype, "length", (self, original) => itemsOf.get(self)?.size ?? original());

  for (const [name, items] of Object.entries(areas)) {
    const has = (key: string | symbol): key is string => items.has(key as string);
    const storage: Storage = new Proxy(Object.create(Storage.prototype), {
      get: (base, key) => (key in base ? Reflect.get(base, key, storage) : items.get(key as string)),
      set: (_, key, value) => !!items.set(String(key), String(value)),
      has: (base, key) => key in base || has(key),
      deleteProperty: (_, key) => items.delete(key as string) || true,
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: (_, key) =>
        has(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
    });
    itemsOf.set(storage, items);
    Object.defineProperty(window, name, { get: () => storage, enumerable: true, configurable: true });
  }
  // These tell of the user's other tabs.
  swallow(window, ["storage"]);
}

/** The jar starts empty, so a file never holds a cookie. */
function takeCookies(): void {
  const jar = new Map<string, { readonly pair: string; readonly endMs: number }>();
  replaceGetter(Document.prototype, "cookie", () =>
    [...jar.values()].flatMap(({ pair, endMs }) => (endMs > Date.now() ? [pair] : [])).join("; "),
  );
  replaceSetter(Document.prototype, "cookie", (_, value) => {
    const text = String(value);
    const pair = text.split(";")[0].trim();
    const [maxAge, expires] = [/;\s*max-age=(-?\d+)/i, /;\s*expires=([^;]+)/i].map((part) => part.exec(text)?.[1]);
    const endMs = maxAge ? Date.now() + 1000 * Number(maxAge) : Date.parse(expires ?? "");
    jar.set(pair.slice(0, pair.indexOf("=") + 1), { pair, endMs: Number.isNaN(endMs) ? Infinity : endMs });
  });
  Reflect.deleteProperty(window, "cookieStore");
}

/** A transaction commits when the browser's own task ends, so its events cannot wait for a tick. */
function takeDatabases(page: Page): void {
  const { prototype } = IDBFactory;
  const { deleteDatabase } = prototype;
  // Firefox can list them only from version 126, and before that the old ones stay.
  const databases: (() => Promise<IDBDatabaseInfo[]>) | undefined = Reflect.get(prototype, "databases");
  const opened = new Set<string>();
  for (const method of ["open", "deleteDatabase"] as const)
    replaceMethod(prototype, method, (original, self, [name, ...rest]) => {
      page.noteUncontrolled("IndexedDB");
      if (opened.size === 0)
        void databases?.call(self).then((all) => all.map(({ name = "" }) => name).map(dropIfStale));
      opened.add(PREFIX + name);
      return Reflect.apply(original, self, [PREFIX + name, ...rest]);
    });
  const dropIfStale = (name: string): unknown => isStale(name) && deleteDatabase.call(indexedDB, name);
  replaceMethod(prototype, "databases", async (original, self) =>
    (await page.hold(original.call(self))).flatMap(({ name = "", version }) =>
      ownNames([name]).map((own) => ({ name: own, version })),
    ),
  );
  replaceGetter(IDBDatabase.prototype, "name", (_, original) => original().replace(PREFIX, ""));
  native.listen(window, "pagehide", () => {
    for (const name of opened) deleteDatabase.call(indexedDB, name);
  });
}

function takeCaches(page: Page): void {
  const { prototype } = CacheStorage;
  const { keys, match, delete: drop } = prototype;
  let isSwept = false;
  for (const method of ["open", "has", "delete"] as const)
    replaceMethod(prototype, method, (original, self, [name]) => {
      if (!isSwept) void keys.call(self).then((all) => all.filter(isStale).map((stale) => drop.call(self, stale)));
      isSwept = true;
      return page.hold(() => Reflect.apply(original, self, [PREFIX + name]));
    });
  replaceMethod(prototype, "keys", (_, self) => page.hold(() => keys.call(self).then(ownNames)));
  replaceMethod(prototype, "match", (_, self, [request, given]) =>
    page.hold(async () => {
      const options: MultiCacheQueryOptions = given ?? {};
      for (const name of options.cacheName === undefined ? ownNames(await keys.call(self)) : [options.cacheName]) {
        const found = await match.call(self, request, { ...options, cacheName: PREFIX + name });
        if (found) return found;
      }
    }),
  );
  holdMethods(page, Cache.prototype, ["add", "addAll", "delete", "keys", "match", "matchAll", "put"]);
}

function ownNames(names: string[]): string[] {
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

/** Whether an earlier run left it. */
function isStale(name: string): boolean {
  return name.startsWith(OURS) && !name.startsWith(PREFIX);
}
