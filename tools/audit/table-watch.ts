/**
 * Reports each change to what modules hold once they have loaded, and to the derived values that it is given.
 * Every write is passed on, where
 * freezing would end the run at the first harmless one. The methods from `scope` on are called by the code that
 * `write-rules.ts` writes.
 */
import { isGame } from "../../src/core/internal.ts";
import { attempt, isPlainObject, isView } from "../../src/values/internal.ts";

/** The global through which rewritten code reaches the watch. */
export const WATCH = "ticktape$watch";

const ARRAY_WRITERS = ["copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"];
const settersOf = (prototype: object): string[] =>
  Object.getOwnPropertyNames(prototype).filter((key) => key.startsWith("set"));

type Method = (this: unknown, ...args: unknown[]) => unknown;
type Variable = readonly [name: string, read: () => unknown];

/** The way to a value, and whose it is unless it is in the game's own modules. */
export interface Held {
  readonly name: string;
  readonly package?: string;
  readonly derived?: string;
}

/** `isMemo` is set for a new key whose value is worked out from the key alone, as a harmless cache's is. */
type OnWrite = (held: Held, isMemo: boolean) => void;

// Taken before they are wrapped.
const { set, defineProperty, deleteProperty } = Reflect;

export class TableWatch {
  readonly #names = new WeakMap<object, Held>([[globalThis, { name: "globalThis" }]]);
  readonly #onWrite: OnWrite;
  /** Only while the game loads. */
  #variables: [held: Held, read: () => unknown][] | undefined = [];
  #isMemo = false;
  /** Counts the runs of systems. */
  #turn = 0;

  /** Make it before the game loads, so that a built-in function that a module keeps is a watched one. */
  constructor(onWrite: OnWrite) {
    this.#onWrite = onWrite;
    Object.assign(globalThis, { [WATCH]: this });
    this.#watchBuiltIns();
  }

  /** Call it once the game has loaded. */
  begin(): void {
    const variables = this.#variables ?? [];
    this.#variables = undefined;
    const roots = variables.flatMap(([held, read]): [unknown, Held][] => {
      // It may be only declared, or never have been reached.
      const value = attempt(read);
      return value.ok ? [[value.value, held]] : [];
    });
    // What both lead to goes by the name that the game has for it.
    this.#hold(
      roots.filter(([, held]) => !held.package),
      isTable,
    );
    this.#hold(roots, isTable);
  }

  holdDerived(name: string, value: unknown): void {
    this.#hold([[value, { name, derived: name }]], isTable);
  }

  /** Call it before each system. */
  enter(): void {
    this.#turn++;
  }

  holds(value: object): boolean {
    return this.#names.has(value);
  }

  /** Returns whether the scope outlives every sim. */
  scope(variables: readonly Variable[], inPackage?: string): boolean {
    if (this.#variables)
      for (const [name, read] of variables) this.#variables.push([{ name, package: inPackage }, read]);
    return this.#variables !== undefined;
  }

  exported<T>(name: string, value: T, inPackage?: string): T {
    this.scope([[name, () => value]], inPackage);
    return value;
  }

  variable(
    isHeld: boolean,
    name: string,
    read: () => unknown,
    write: (value: unknown) => void,
    inPackage?: string,
  ): { value: unknown } {
    const target = {} as { value: unknown };
    defineProperty(target, "value", {
      get: read,
      set: (value) => {
        if (isHeld && !this.#variables && !Object.is(read(), value)) this.#wrote({ name, package: inPackage }, value);
        write(value);
      },
    });
    return target;
  }

  /** What to write to in place of `table`. */
  target(table: object, step: string, isMemo = false): object {
    const held = this.#nameOf(table);
    if (held === undefined) return table;
    const see = (key: string | symbol, value: unknown): void => {
      // No getter is called, since it may do anything. A setter's own writes are watched.
      const old = descriptorOf(table, key);
      if (!old || ("value" in old && !Object.is(old.value, value)))
        this.#wrote(within(held, step), value, !old && isMemo);
    };
    return new Proxy(table, {
      get: (_, key) => Reflect.get(table, key),
      set(_, key, value) {
        see(key, value);
        return set(table, key, value);
      },
      defineProperty(_, key, descriptor) {
        if ("value" in descriptor || !(key in table)) see(key, descriptor.value);
        return defineProperty(table, key, descriptor);
      },
      deleteProperty: (_, key) => {
        if (Object.hasOwn(table, key)) this.#wrote(within(held, step));
        return deleteProperty(table, key);
      },
    });
  }

  /** A proxy has no private fields, so a write of the same value counts too. */
  privateTarget(owner: object, step: string): object {
    const held = this.#names.get(owner);
    if (held !== undefined) this.#wrote(within(held, step));
    return owner;
  }

  privateValue<T>(value: T, owner: object, step: string): T {
    const held = this.#names.get(owner);
    if (held !== undefined) this.#hold([[value, within(held, step)]], isChangeableData);
    return value;
  }

  /** What to call `set` on, where the value is worked out from the key alone. */
  memo(map: unknown): unknown {
    if (!(map instanceof Map) || !this.holds(map)) return map;
    return {
      set: (key: unknown, value: unknown): unknown => {
        // What an object holds may change while it stays the same key.
        this.#isMemo = Object(key) !== key && !map.has(key);
        const result = map.set(key, value);
        this.#isMemo = false;
        return result;
      },
    };
  }

  #wrote(held: Held, value?: unknown, isMemo = this.#isMemo): void {
    this.#isMemo = false;
    this.#onWrite(held, isMemo);
    this.#hold([[value, held]], isChangeableData);
  }

  /** Breadth first, so that each table gets its shortest name. */
  #hold(queue: [value: unknown, held: Held][], isHeld: (value: unknown) => value is object): void {
    for (const [table, held] of queue) {
      if (!isHeld(table) || this.#names.has(table)) continue;
      this.#names.set(table, held);
      if (table instanceof RegExp) this.#watchPattern(table, held);
      if (isIterator(table)) this.#watchIterator(table, held);
      if (table instanceof Map || table instanceof Set)
        table.forEach((item) => void queue.push([item, within(held, "[…]")]));
      // Other views may share the memory.
      if (ArrayBuffer.isView(table)) queue.push([table.buffer, held]);
      else
        for (const key of Object.getOwnPropertyNames(table)) {
          const value = Object.getOwnPropertyDescriptor(table, key)?.value;
          if (Object(value) === value) queue.push([value, within(held, Array.isArray(table) ? "[…]" : `.${key}`)]);
        }
    }
  }

  #watchPattern(pattern: RegExp, held: Held): void {
    if (!pattern.global && !pattern.sticky) return;
    let lastTurn = this.#turn;
    // A loop over the matches moves lastIndex too, but leaves none of it to a later system.
    const exec = (text: string): RegExpExecArray | null => {
      if (pattern.lastIndex !== 0 && lastTurn !== this.#turn) this.#wrote(held);
      lastTurn = this.#turn;
      return RegExp.prototype.exec.call(pattern, text);
    };
    defineProperty(pattern, "exec", { configurable: true, writable: true, value: exec });
  }

  #watchIterator(iterator: Iterator<unknown>, held: Held): void {
    const { next } = iterator;
    const value = (...args: [] | [unknown]): unknown => {
      this.#wrote(held);
      return next.apply(iterator, args);
    };
    defineProperty(iterator, "next", { configurable: true, writable: true, value });
  }

  #watchBuiltIns(): void {
    const wrap = (
      owner: object,
      keys: readonly string[],
      call: (method: Method, self: never, args: unknown[]) => unknown,
    ): void => {
      for (const key of keys) {
        const method: Method = Reflect.get(owner, key);
        set(owner, key, function (this: never, ...args: unknown[]) {
          return call(method, this, args);
        });
      }
    };
    // These work on any object, so a proxy sees exactly what they change.
    const through = (table: object, call: (target: object) => unknown): unknown => {
      const target = this.target(table, "[…]");
      const result = call(target);
      return result === target ? table : result;
    };
    wrap(Array.prototype, ARRAY_WRITERS, (method, self, args) => through(self, (target) => method.apply(target, args)));
    for (const [owner, keys] of [
      [Object, ["assign", "defineProperty", "defineProperties"]],
      [Reflect, ["set", "defineProperty", "deleteProperty"]],
    ] as const)
      wrap(owner, keys, (method, self, args) =>
        through(args[0] as object, (target) => method.apply(self, args.with(0, target))),
      );

    const watch = <T>(
      owner: T & object,
      keys: readonly string[],
      isChange?: (table: T, ...args: never[]) => boolean,
    ): void =>
      wrap(owner, keys, (method, self, args) => {
        const held = this.#nameOf(self);
        if (held !== undefined && (isChange?.(self, ...(args as never[])) ?? true)) this.#wrote(held, args.at(-1));
        return method.apply(self, args);
      });
    for (const { prototype } of [Map, WeakMap])
      watch(prototype, ["set"], (map, key, value) => !map.has(key) || !Object.is(map.get(key), value));
    for (const { prototype } of [Set, WeakSet]) watch(prototype, ["add"], (items, item) => !items.has(item));
    for (const { prototype } of [Map, WeakMap, Set, WeakSet])
      watch(prototype, ["delete"], (table, key) => table.has(key));
    for (const { prototype } of [Map, Set]) watch(prototype, ["clear"], ({ size }) => size > 0);
    for (const { prototype } of [Date, DataView]) watch(prototype, settersOf(prototype));
    watch(Object.getPrototypeOf(Int8Array.prototype), ["copyWithin", "fill", "reverse", "set", "sort"]);
  }

  #nameOf(value: object): Held | undefined {
    return this.#names.get(value) ?? (ArrayBuffer.isView(value) ? this.#names.get(value.buffer) : undefined);
  }
}

function within(held: Held, step: string): Held {
  return { ...held, name: held.name + step };
}

/** A generator, or an iterator of the language's own. */
function isIterator(value: object): value is Iterator<unknown> {
  return / Iterator]$|Generator]$/.test(Object.prototype.toString.call(value));
}

/** Its own, or the one that it inherits. */
function descriptorOf(table: object | null, key: string | symbol): PropertyDescriptor | undefined {
  if (!table) return undefined;
  return Object.getOwnPropertyDescriptor(table, key) ?? descriptorOf(Object.getPrototypeOf(table), key);
}

/** A game, a resource and a field are the engine's, and their defaults are values of the world. */
function isTable(value: unknown): value is object {
  if (Object(value) !== value) return false;
  return !("viewClass" in (value as object) || "toCell" in (value as object) || isGame(value));
}

/** What is put in a table during a run may be a sim's own, such as its world, a view or a `json` value. */
function isChangeableData(value: unknown): value is object {
  if (!isTable(value) || Object.isFrozen(value) || isView(value as unknown)) return false;
  return (
    isPlainObject(value) ||
    isIterator(value) ||
    [Array, Map, Set, WeakMap, ArrayBuffer].some((kind) => value instanceof kind) ||
    ArrayBuffer.isView(value)
  );
}
