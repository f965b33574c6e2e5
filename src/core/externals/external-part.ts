/**
 * State that is not ours, as a part. What `observe` gave at the end of the last tick stands for it in the hash and in every
 * tool. A restore only keeps the saved data; the instance is loaded when something next needs it.
 */

import {
  attempt,
  copyForeign,
  type ErrorCode,
  type Gate,
  isPlainObject,
  type Json,
  type JsonObject,
  messageOf,
  pathTo,
  show,
  sortedKeys,
  toPortable,
} from "../../values/internal.ts";
import { field } from "../fields/field-types.ts";
import { Shape } from "../fields/shape.ts";
import type { CellWriter } from "../kernel/cell-writer.ts";
import type { FieldGroup, Part, PartDeclaration } from "../kernel/part.ts";
import { failIn } from "./external-error.ts";
import { copySaved, savedFromText, savedToText } from "./saved-data.ts";

export interface Adapter<T = unknown, Saved = unknown, Context = unknown> {
  /** Runs before `setup`, for tick 0 and at each change of level that does not keep it. */
  create(context: Context): T;
  /** Plain data or typed arrays. It is hashed, compared and shown, so it should hold all that matters. */
  observe(instance: T): unknown;
  /** Bytes or plain data, from which `load` makes an instance with the same future. */
  save?(instance: T): Saved;
  load?(saved: Saved, context: Context): T;
  dispose?(instance: T): void;
}

export interface External<T = unknown> extends PartDeclaration<ExternalPart> {
  readonly kind: "external";
  readonly name: string;
  readonly adapter: Adapter<T>;
}

/** What a part needs of its sim. */
export interface SimAccess {
  readonly context: unknown;
  /** Runs an adapter's function that must leave no mark on the sim. */
  aside<T>(work: () => T): T;
  /** Called before an instance is created or loaded, which may overwrite that of another sim. */
  beforeInstance(): void;
}

export interface ExternalImage {
  readonly observed: JsonObject;
  /** Absent if the external cannot be saved. Nothing ever changes it. */
  readonly saved?: { readonly data: unknown } | undefined;
  /** Identifies the instance that it was taken from, if that could not be saved. */
  readonly life?: object | undefined;
}

const ONE_ROW = Int32Array.of(0);
const NOTHING: ExternalImage = { observed: {} };

export class ExternalPart implements Part<ExternalImage> {
  host!: SimAccess;
  /** Whether code outside the systems has had it, and so might change it. */
  isLent = false;
  readonly #declared: External;
  readonly #gate: Gate;
  #groups = new Map<string, FieldGroup & { readonly columns: Json[][] }>();
  #image = NOTHING;
  #live: { readonly instance: unknown; readonly life: object } | undefined;

  constructor(declared: External, gate: Gate) {
    this.#declared = declared;
    this.#gate = gate;
  }

  get name(): string {
    return this.#declared.name;
  }

  /** What `observe` gave last. */
  get observed(): JsonObject {
    return this.#image.observed;
  }

  /** One for each key that `observe` gave last. */
  get groups(): FieldGroup[] {
    const before = this.#groups;
    this.#groups = new Map();
    for (const [key, value] of Object.entries(this.#observed())) {
      const group = before.get(key) ?? {
        shape: new Shape(this.name, { [key]: field.json(null) }, false),
        columns: [[value]],
        members: () => ONE_ROW,
      };
      group.columns[0][0] = value;
      this.#groups.set(key, group);
    }
    return [...this.#groups.values()];
  }

  /** For `world.external`. */
  lend(): unknown {
    if (!this.#gate.open) this.isLent = true;
    return this.#instance();
  }

  /** Makes the instance of a new run or level, unless the last one was kept. */
  open(): void {
    if (this.#live || this.#image.saved) return;
    this.host.beforeInstance();
    this.#adopt("create", this.#declared.adapter.create(this.host.context));
  }

  /** Loads the instance before game code runs, as that may reach it through a module and never call `world.external`. */
  wake(): void {
    if (this.#image === NOTHING) return;
    const wasLive = this.#live !== undefined;
    this.#instance();
    const path = wasLive && this.isLent ? firstChange(this.#image.observed, this.#look(), this.name) : undefined;
    if (path !== undefined)
      failIn(
        { name: this.name, changedPath: path },
        "read-only",
        `${path} was changed from outside the game, as by a renderer: change it in a system, and trigger that with an action`,
      );
  }

  isAsObserved(): boolean {
    const change = attempt(() => this.#live && firstChange(this.#image.observed, this.#look(), this.name));
    return change.ok && change.value === undefined;
  }

  /** After game code has run, or a file has been loaded. */
  observe(): void {
    this.#image = { observed: this.#look() };
  }

  hash(cells: CellWriter): void {
    cells.value("external");
    cells.value(this.name);
    writeTree(cells, this.#observed());
  }

  /** Keeps what was saved, so that `save` runs once for each state. */
  capture(): ExternalImage {
    const image = this.copy();
    if (image.saved) this.#image = image;
    return image;
  }

  copy(): ExternalImage {
    const { adapter } = this.#declared;
    const live = this.#live;
    if (!live || this.#image.saved) return this.#image;
    if (!adapter.save) return { observed: this.#image.observed, life: live.life };
    const data = copySaved(
      this.#call("save", () => adapter.save?.(live.instance)),
      `${this.name}.save()`,
    );
    return { observed: this.#image.observed, saved: { data } };
  }

  /** An image with no saved data cannot be loaded, so its instance is kept, and `wake` reports any change to it. */
  restore(image: ExternalImage): void {
    if (image.life && image.life === this.#live?.life) this.isLent = true;
    else this.dispose();
    this.#image = image;
  }

  save(): JsonObject {
    return toPortable(this.#observed()) as JsonObject;
  }

  hidden(): string {
    const { saved } = this.capture();
    return savedToText((saved ?? this.#refuseGone()).data);
  }

  /** Reads only the saved data. The observed values come from the instance, once that is loaded. */
  load(_observed: JsonObject, hidden?: unknown): void {
    this.#image = { ...NOTHING, saved: { data: savedFromText(hidden, pathTo("saved", this.name)) } };
  }

  leaveLevel(keep: readonly unknown[]): () => void {
    if (!keep.includes(this.#declared)) {
      this.dispose();
      this.#image = NOTHING;
    }
    return () => {};
  }

  dispose(): void {
    const live = this.#live;
    this.#live = undefined;
    if (live) this.#call("dispose", () => this.#declared.adapter.dispose?.(live.instance));
  }

  /** In the middle of a tick it observes again, so that a tool sees what each system did. */
  #observed(): JsonObject {
    if (this.#gate.open && this.#live) this.observe();
    return this.#image.observed;
  }

  #look(): JsonObject {
    const instance = this.#instance();
    const seen = this.#call("observe", () => this.#declared.adapter.observe(instance));
    return copyForeign(isPlainObject(seen) ? seen : { value: seen }, this.name, { typed: numbersOf }) as JsonObject;
  }

  #instance(): unknown {
    if (this.#live) return this.#live.instance;
    const { observed, saved: { data } = this.#refuseGone() } = this.#image;
    const { adapter } = this.#declared;
    this.host.beforeInstance();
    const loaded = this.#call("load", () => adapter.load?.(copySaved(data, this.name), this.host.context));
    this.#adopt("load", loaded);
    // A file may come from a version with a different `observe`, so there is nothing to compare its instance with.
    const path = observed === NOTHING.observed ? undefined : firstChange(observed, this.#look(), this.name);
    if (path === undefined) return loaded;
    this.dispose();
    return this.#fail("bad-value", `save and load of the external ${this.name} do not bring back ${path}`);
  }

  #adopt(maker: string, instance: unknown): unknown {
    const isPromise = typeof (instance as PromiseLike<unknown> | undefined)?.then === "function";
    if (instance === undefined || instance === null || isPromise) {
      const advice = isPromise
        ? "; a run cannot wait, so import the data that it needs, and let the renderer load pictures and sounds"
        : "";
      this.#fail(
        "bad-value",
        `${maker} of the external ${this.name} must return its instance, got ${show(instance)}${advice}`,
      );
    }
    this.#live = { instance, life: {} };
    return instance;
  }

  #call<T>(what: string, work: () => T): T {
    const result = attempt(() => this.host.aside(work));
    if (result.ok) return result.value;
    return this.#fail("bad-call", `${what} of the external ${this.name} threw: ${messageOf(result.error)}`, {
      cause: result.error,
    });
  }

  #fail(code: ErrorCode, message: string, details?: ErrorOptions): never {
    return failIn({ name: this.name }, code, message, details);
  }

  #refuseGone(): never {
    const why = this.#image === NOTHING ? "is not created yet; list it earlier in externals" : "has been disposed of";
    return this.#fail("bad-call", `the external ${this.name} ${why}`);
  }
}

function numbersOf(array: ArrayLike<number>): number[] {
  const numbers: number[] = [];
  for (let index = 0; index < array.length; index++) numbers.push(array[index]);
  return numbers;
}

/** Numbers go in as they are, which is many times faster than as text. */
function writeTree(cells: CellWriter, value: Json): void {
  if (typeof value !== "object" || value === null) cells.value(value);
  else if (Array.isArray(value)) {
    cells.value("[");
    cells.value(value.length);
    for (let index = 0; index < value.length; index++) writeTree(cells, value[index]);
  } else {
    const keys = sortedKeys(value);
    cells.value("{");
    cells.value(keys.length);
    for (const key of keys) {
      cells.value(key);
      writeTree(cells, (value as JsonObject)[key]);
    }
  }
}

function firstChange(was: Json, now: Json, path: string): string | undefined {
  if (Object.is(was, now)) return undefined;
  if (typeof was !== "object" || typeof now !== "object" || !was || !now) return path;
  const keys = Object.keys(was);
  if (keys.length !== Object.keys(now).length) return path;
  for (const key of keys) {
    const [a, b] = [(was as JsonObject)[key], (now as JsonObject)[key]];
    const found = Object.is(a, b) ? undefined : firstChange(a, b, pathTo(path, Array.isArray(was) ? Number(key) : key));
    if (found !== undefined) return found;
  }
  return undefined;
}
