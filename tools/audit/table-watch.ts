/**
 * Reports each change to what the game's own modules hold once they have loaded. Every write is passed on, where
 * freezing would end the run at the first harmless one. A new key is not a change, since that is how a cache fills.
 */
import type { BindingName, SourceFile } from "typescript";
import { isGame } from "../../src/core/internal.ts";
import type { Syntax } from "./own-sources.ts";

const HOLD = "ticktape$hold";
/** Bounds the work on a module that holds a whole world. */
const MAX_PROPERTIES = 200_000;
const ARRAY_WRITERS = ["copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"];

type Method = (...args: unknown[]) => unknown;

export class TableWatch {
  readonly #modules: Record<string, unknown>[] = [];
  readonly #names = new Map<object, string>();
  readonly #onWrite: (name: string) => void;
  /** Counts the runs of systems. */
  #turn = 0;

  /** Make it before the game loads, and end each of its files with `handOver`. */
  constructor(onWrite: (name: string) => void) {
    this.#onWrite = onWrite;
    Object.assign(globalThis, { [HOLD]: (variables: Record<string, unknown>) => this.#modules.push(variables) });
  }

  holds(value: object): boolean {
    return this.#names.has(value);
  }

  enter(): void {
    this.#turn++;
  }

  /** Call it once the game has loaded. */
  begin(): void {
    const names = this.#names;
    const reach = (value: unknown, name: string): void => {
      if (isTable(value) && !names.has(value)) names.set(value, name);
    };
    for (const variables of this.#modules) for (const [name, value] of Object.entries(variables)) reach(value, name);
    let properties = 0;
    for (const [table, name] of names) {
      if (table instanceof Map || table instanceof Set) for (const item of table.values()) reach(item, `${name}[…]`);
      for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(table))) {
        if (++properties > MAX_PROPERTIES) return;
        const path = Array.isArray(table) ? `${name}[…]` : `${name}.${key}`;
        reach(descriptor.value, path);
        if (descriptor.writable && descriptor.configurable) this.#watchProperty(table, key, path);
      }
      if (Object.isExtensible(table)) this.#watchMethods(table, name);
    }
  }

  #watchProperty(table: object, key: string, name: string): void {
    let held: unknown = Reflect.get(table, key);
    const onWrite = this.#onWrite;
    Object.defineProperty(table, key, {
      get: () => held,
      set(value) {
        // A write to an object that only inherits from the table gives that object a property of its own.
        if (this !== table) return void Reflect.set({}, key, value, this);
        if (!Object.is(held, value)) onWrite(name);
        held = value;
      },
    });
  }

  #watchMethods(table: object, name: string): void {
    const watch = (key: string, isWrite: (...args: unknown[]) => boolean = () => true): void => {
      const method: Method = Reflect.get(table, key);
      const value: Method = (...args) => {
        if (isWrite(...args)) this.#onWrite(Array.isArray(table) ? `${name}[…]` : name);
        return method.apply(table, args);
      };
      Object.defineProperty(table, key, { configurable: true, writable: true, value });
    };
    if (Array.isArray(table)) for (const key of ARRAY_WRITERS) watch(key);
    if (table instanceof Map) watch("set", (key, value) => table.has(key) && !Object.is(table.get(key), value));
    if (table instanceof Set) watch("add", (item) => !table.has(item));
    if (table instanceof Map || table instanceof Set) for (const key of ["delete", "clear"]) watch(key);
    if (table instanceof RegExp && (table.global || table.sticky)) {
      let lastTurn = this.#turn;
      // A loop over the matches moves lastIndex too, but leaves none of it to a later system.
      watch("exec", () => {
        const isCarriedOver = table.lastIndex !== 0 && lastTurn !== this.#turn;
        lastTurn = this.#turn;
        return isCarriedOver;
      });
    }
  }
}

/** A game, a resource and a field are the engine's, and their defaults are values of the world. */
function isTable(value: unknown): value is object {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return !("viewClass" in value || "toCell" in value || isGame(value));
}

/** A statement that gives the watch the variables of a file. */
export function handOver(file: SourceFile, syntax: Syntax): string {
  const namesIn = (name: BindingName): string[] =>
    syntax.isIdentifier(name)
      ? [name.text]
      : name.elements.flatMap((element) => (syntax.isBindingElement(element) ? namesIn(element.name) : []));
  const names = file.statements
    .filter(syntax.isVariableStatement)
    .filter(({ modifiers }) => !modifiers?.some(({ kind }) => kind === syntax.SyntaxKind.DeclareKeyword))
    .flatMap(({ declarationList }) => declarationList.declarations.flatMap(({ name }) => namesIn(name)));
  return `\n;${HOLD}({ ${names.join(", ")} });\n`;
}
