/**
 * Makes a derived value refuse changes, wherever that cannot break sound code. A change would last until the next
 * build, which a load brings forward.
 */
import { cached, fail, isPlainObject, isView } from "../../values/internal.ts";

const KEYED_CHANGERS = ["set", "add", "delete", "clear"];
const DATE_CHANGERS = Object.getOwnPropertyNames(Date.prototype).filter((key) => key.startsWith("set"));

export function lockDerived(value: unknown, name: string, seen = new Set<unknown>()): void {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || seen.has(value)) return;
  seen.add(value);
  if (isView(value as unknown))
    fail("bad-value", `the derived value ${name} holds a view; keep the entity, or valuesOf(view)`);
  const isKeyed = value instanceof Map || value instanceof Set;
  const changers = isKeyed ? KEYED_CHANGERS : value instanceof Date ? DATE_CHANGERS : undefined;
  if (!changers && !Array.isArray(value) && !isPlainObject(value) && !isDataInstance(value)) return;
  for (const item of isKeyed ? value.values() : Object.values(value)) lockDerived(item, name, seen);
  if (changers && Object.isExtensible(value)) {
    const refuseChange = (): never =>
      fail("read-only", `the derived value ${name} cannot be changed; change its sources`);
    for (const method of changers) if (method in value) Object.defineProperty(value, method, { value: refuseChange });
  }
  Object.freeze(value);
}

function isDataInstance(value: object): boolean {
  return isDataClass(Object.getPrototypeOf(value)) && Object.values(value).every((item) => typeof item !== "function");
}

// ticktape-allow module-state: a cache of what follows from a class alone
const DATA_CLASSES = new WeakMap<object, boolean>([[Object.prototype, true]]);

/**
 * Whether this is the prototype of a `class` with no methods. A method may keep scratch space in its instance, and a
 * constructor that is no `class` may belong to sloppy code, in which a write to a frozen object is lost in silence.
 */
function isDataClass(prototype: object | null): boolean {
  if (prototype === null) return false;
  return cached(DATA_CLASSES, prototype, () => {
    const isClass = Object.getOwnPropertyDescriptor(prototype.constructor ?? {}, "prototype")?.writable === false;
    return isClass && Reflect.ownKeys(prototype).length === 1 && isDataClass(Object.getPrototypeOf(prototype));
  });
}
