/** The requests that read the present. Values are in their portable spelling, so NaN and -0 survive JSON. */

import type { Entity, GameEvent, Json, JsonObject } from "../../../../src/core/index.ts";
import type { SimReader, Simulation, Stored } from "../../../../src/core/internal.ts";
import { crashOf } from "../../../../src/replay/internal.ts";
import { fail, named, plainOf, refuseName, toPortable } from "../../../../src/values/internal.ts";
import type { RemoteReply, RequestOf, Status } from "./messages.ts";
import { bounded, isSmall, type Page, type Paging, pageOf } from "./paging.ts";

const MESSAGE_CHARACTERS = 2000;

export function statusOf(sim: Simulation): Status {
  const { game, seed, level, tick, outcome, controls } = sim;
  const crash = sim.crash && crashOf(sim.crash);
  return {
    game: game.id,
    seed,
    level,
    tick,
    hash: crash ? null : sim.hash(),
    outcome,
    ...(crash && { crash: { ...crash, message: crash.message.slice(0, MESSAGE_CHARACTERS) } }),
    held: controls.held(),
    pending: controls.pending.length,
  };
}

export function pageOfEvents(all: readonly GameEvent[], paging: Paging = {}): Page<GameEvent> {
  return pageOf(all, paging, (event) => ({ ...event, payload: bounded(toPortable(event.payload)) }));
}

export function events(sim: SimReader, request: RequestOf<"events">): Page<GameEvent> {
  return pageOfEvents(sim.events({ type: request.event, from: request.from, to: request.to }), request);
}

export function read(sim: Simulation, request: RequestOf<"read">): RemoteReply<typeof request> {
  const { name, args = [] } = request;
  const { game, debug, tick } = sim;
  const isReading = debug && game.debug?.readings.has(name);
  if (!isReading && !game.diagnostics.has(name))
    refuseName("reading", name, [...(game.debug?.readings.keys() ?? []), ...game.diagnostics.keys()]);
  const value = toPortable(((isReading ? debug[name](...args) : sim.diagnostics()[name]) ?? null) as Json);
  const isPaged = request.offset !== undefined || request.limit !== undefined || !isSmall(value);
  if (!isPaged || typeof value !== "object" || value === null) return { tick, value: bounded(value) };
  return { tick, ...pageOf<Json, Json>(Array.isArray(value) ? value : Object.entries(value), request, bounded) };
}

export function query(sim: SimReader, request: RequestOf<"query">): RemoteReply<typeof request> {
  const { game, world, tick } = sim;
  const componentsNamed = (names: readonly string[] = []) =>
    names.map((name) => named(game.components, "component", name));
  const [required, excluded] = [request.with, request.without].map(componentsNamed);
  const selected = request.select ? componentsNamed(request.select) : game.components;
  const isFiltered = [request.with, request.without, request.entity].some((filter) => filter !== undefined);
  const resources = request.resources?.map((name) => named(game.resources, "resource", name));
  const shownResources = resources ?? (isFiltered || request.offset ? undefined : game.resources);

  const candidates = request.entity === undefined ? world.entities() : [livingEntity(sim, request.entity)];
  const matches = (resources && !isFiltered ? [] : candidates).filter(
    (id) => required.every((kind) => world.has(id, kind)) && !excluded.some((kind) => world.has(id, kind)),
  );
  function showEntity(id: Entity): JsonObject {
    const name = world.nameOf(id);
    const components = selected.filter((kind) => world.has(id, kind));
    return { id, ...(name && { name }), components: byName(components, (kind) => world.get(id, kind)) };
  }
  return {
    tick,
    ...(shownResources && { resources: byName(shownResources, (kind) => world.resource(kind)) }),
    ...(shownResources && !resources && partsIn(sim)),
    ...pageOf(matches, request, showEntity),
  };
}

/** The parts of the state beside the store, if the game has any. */
function partsIn({ game, reader }: SimReader): { parts?: Json } {
  return game.parts.length > 1 ? { parts: bounded(reader.snapshot().parts as Json) } : {};
}

export function livingEntity(sim: SimReader, reference: number | string): Entity {
  const entity = sim.entities.names.resolve(reference, "entity");
  return sim.world.has(entity) ? entity : fail("no-entity", `there is no entity ${entity} at tick ${sim.tick}`);
}

/** Cut from the inside out, so that one huge field does not hide its neighbours. */
function byName<T extends Stored>(kinds: readonly T[], viewOf: (kind: T) => unknown): Json {
  const entries = kinds.map((kind) => {
    const view = viewOf(kind) as JsonObject;
    const fields = kind.shape.namedFields.map(({ name }) => [name, bounded(toPortable(plainOf(view[name]) as Json))]);
    return [kind.name, bounded(Object.fromEntries(fields))];
  });
  return bounded(Object.fromEntries(entries));
}
