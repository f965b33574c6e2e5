/** A game's declarations as data: all the names that a tool may use, and what each takes. */
import type { ActionDeclaration, Field, Game, Json, JsonObject } from "../../../../src/core/index.ts";
import type { Shape } from "../../../../src/core/internal.ts";
import { toPortable } from "../../../../src/values/internal.ts";
import type { RemoteReply, RequestOf } from "./messages.ts";
import { bounded, MAX_PAGE_ITEMS, pageOf } from "./paging.ts";

const BUILT_IN_POSES = {
  $set: ["entity", "{ Component: { field: value } }"],
  $remove: ["entity", "component"],
  $despawn: ["entity"],
  $scene: ["scene"],
};

export function describe(game: Game, request: RequestOf<"describe">): RemoteReply<typeof request> {
  const functions = (kind: string, all: Iterable<[string, object]> = []): JsonObject[] =>
    Array.from(all, ([name, code]) => ({ kind, name, parameters: parametersOf(String(code)).slice(1) }));
  const shaped = (kind: string, name: string, shape: Shape) => ({ kind, name, schema: bounded(schemaOf(shape)) });
  const all: JsonObject[] = [
    ...game.actions.map((action) => ({ kind: action.kind, name: action.name, schema: bounded(argumentsOf(action)) })),
    ...functions("pose", game.debug?.poses),
    ...Object.entries(BUILT_IN_POSES).map(([name, parameters]) => ({ kind: "pose", name, parameters })),
    ...functions("reading", game.debug?.readings),
    ...functions("reading", game.diagnostics),
    ...game.components.map(({ name, shape }) => shaped("component", name, shape)),
    ...game.resources.map(({ name, shape }) => shaped("resource", name, shape)),
    ...game.externals.map(({ name, adapter }) => ({ kind: "external", name, saves: adapter.save !== undefined })),
    shaped("config", "config", game.configShape),
    ...game.clocks.map(({ name }) => ({ kind: "clock", name })),
    ...Array.from(game.levels.keys(), (name) => ({ kind: "level", name })),
  ];
  const paging = { offset: request.offset, limit: request.limit ?? MAX_PAGE_ITEMS };
  return { game: game.id, tickRate: game.tickRate, ...pageOf(all, paging, (item) => item) };
}

/** What a dispatch takes beside the name and the player. */
function argumentsOf(action: ActionDeclaration): Json {
  switch (action.kind) {
    case "button":
      return objectOf({ state: { enum: ["tap", "press", "release"], default: "tap" } });
    case "axis":
      return { ...objectOf({ value: { type: "number", minimum: -1, maximum: 1 } }), required: ["value"] };
    case "pointer":
      return { ...objectOf({ x: { type: "number" }, y: { type: "number" } }), required: ["x", "y"] };
    case "intent":
      return objectOf({ payload: schemaOf(action.shape) });
  }
}

function schemaOf({ namedFields }: Shape): JsonObject {
  return objectOf(Object.fromEntries(namedFields.map(({ name, field }) => [name, fieldSchema(field)])));
}

function fieldSchema(field: Field): JsonObject {
  return { ...typeSchema(field), default: field.kind === "entity" ? 0 : bounded(toPortable(field.initial as Json)) };
}

function typeSchema({ kind, options, item, key, shape }: Field): JsonObject {
  switch (kind) {
    case "f64":
      return { type: "number" };
    case "i32":
    case "u32":
    case "int":
      return { type: "integer" };
    case "bool":
      return { type: "boolean" };
    case "string":
      return { type: "string" };
    case "enum":
      return { type: "string", enum: options as Json };
    case "entity":
      return { type: ["integer", "string"], description: "an entity's id or name" };
    case "json":
      return {};
    case "list":
      return { type: "array", items: fieldSchema(item as Field) };
    case "record":
      return schemaOf(shape as Shape);
    case "map":
      return {
        type: "object",
        additionalProperties: fieldSchema(item as Field),
        propertyNames: keySchema(key as Field),
      };
    case "grid":
      return gridSchema(fieldSchema(item as Field));
  }
}

function keySchema({ kind, options }: Field): JsonObject {
  if (kind === "entity") return { description: "an entity's id or name" };
  if (options) return { enum: options };
  return kind === "string" ? { type: "string" } : { pattern: "^(0|-?[1-9][0-9]*)$" };
}

function gridSchema(cell: JsonObject): JsonObject {
  return {
    type: ["object", "array"],
    description:
      "a grid: an array of rows, or an object with rows. With a legend, each row is text with a character for each " +
      "cell, and a number before a character repeats it",
    items: { type: "array", items: cell },
    properties: {
      width: { type: "integer" },
      height: { type: "integer" },
      legend: { type: "object", description: "a cell for each character" },
      rows: { type: "array", items: { type: ["string", "array"] } },
    },
  };
}

function objectOf(properties: JsonObject): JsonObject {
  return { type: "object", properties, additionalProperties: false };
}

/** A whole string literal, or any one character. */
const TOKEN = /(["'`])(?:\\.|(?!\1)[^\\])*\1|./gs;

/** A function's parameters as its source writes them, defaults included. Types are gone by the time that it runs. */
function parametersOf(source: string): string[] {
  const bare = /^([\w$]+)\s*=>/.exec(source);
  if (bare) return [bare[1]];
  const parameters = [""];
  let depth = 0;
  for (const [token] of source.slice(source.indexOf("(") + 1).matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token) && --depth < 0) break;
    if (token === "," && depth === 0) parameters.push("");
    else parameters[parameters.length - 1] += token;
  }
  return parameters.map((parameter) => parameter.trim()).filter((parameter) => parameter !== "");
}
