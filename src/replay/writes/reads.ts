/** Finds what an invariant reads, by giving it a world that takes notes. */
import type { Entity, Game, ReadContext, ReadonlyWorld } from "../../core/index.ts";
import type { Term } from "../../core/internal.ts";
import { cached, pathTo } from "../../values/internal.ts";
import type { Place } from "../playback/system-writes.ts";
import { overlaps } from "./places.ts";

type Source = Parameters<ReadonlyWorld["derived"]>[0]["sources"][number];

export class Reads {
  /** The fields, by entity. Resources are under no entity. */
  readonly #fields = new Map<Entity | undefined, Set<string>>();
  /** The components of which it asked who has them. */
  readonly #members = new Set<string>();
  /** The sources of derived values. Any part of them counts. */
  readonly #sources = new Set<string>();

  /** How many entities it has looked at. */
  get size(): number {
    return this.#fields.size;
  }

  has(write: Place): boolean {
    if (write.kind !== "entity" && write.kind !== "resource") return false;
    const paths = [...(this.#fields.get(write.entity) ?? []), ...this.#sources];
    return this.#members.has(write.path) || paths.some((path) => overlaps({ ...write, path }, write));
  }

  /** The same context, which adds to these reads. */
  through({ world, ...rest }: ReadContext, game: Game): ReadContext {
    const ask = (terms: readonly Term[]): void => {
      for (const term of terms.length > 0 ? terms : game.components)
        this.#members.add(pathTo("", ("component" in term ? term.component : term).name));
    };
    const noting: Record<keyof ReadonlyWorld, (...args: never[]) => unknown> = {
      has: (entity: Entity, component?: Game["components"][number]) => {
        ask(component ? [component] : []);
        return world.has(entity, component);
      },
      get: (entity: Entity, component: Game["components"][number]) => {
        const view = world.get(entity, component);
        if (!view) ask([component]);
        return view && this.#noting(view, component.name, entity);
      },
      each: (terms: readonly Term[], visit: (...args: unknown[]) => void) => {
        ask(terms);
        const listed = terms.flatMap((term) => ("component" in term ? [] : term.name));
        world.each(terms, (...args: unknown[]) => {
          const entity = args.pop() as Entity;
          visit(...args.map((view, index) => this.#noting(view as object, listed[index], entity)), entity);
        });
      },
      entities: (terms: readonly Term[] = []) => {
        ask(terms);
        return world.entities(terms);
      },
      count: (terms: readonly Term[] = []) => {
        ask([terms].flat());
        return world.count(terms);
      },
      resource: (resource: Game["resources"][number]) => this.#noting(world.resource(resource), resource.name),
      derived: (declared: Source & { readonly kind: "derived" }) => {
        this.#noteSource(declared);
        return world.derived(declared);
      },
      external: world.external,
      named: (name: string) => world.named(name),
      nameOf: (entity: Entity) => world.nameOf(entity),
    };
    return { ...rest, world: noting as unknown as ReadonlyWorld };
  }

  #noteSource(source: Source): void {
    if (source.kind === "derived") for (const inner of source.sources) this.#noteSource(inner);
    else this.#sources.add(pathTo("", source.name));
  }

  #noting(view: object, name: string, entity?: Entity): object {
    const fields = cached(this.#fields, entity, () => new Set());
    return new Proxy(view, {
      get(target, key) {
        if (typeof key === "string") fields.add(pathTo(pathTo("", name), key));
        return Reflect.get(target, key);
      },
    });
  }
}
