/** Adds a scene, however a test gives it, as one pose. Whatever is wrong with it is reported with its file. */

import { type Scene, type SceneData, scene } from "../../src/core/index.ts";
import { compileScene, type Simulation } from "../../src/core/internal.ts";
import { parseJson } from "../../src/replay/internal.ts";
import { failingAt } from "../../src/values/internal.ts";
import { readText } from "../host/files/read.ts";
import { shownPath } from "../host/terminal/words.ts";
import { pathOf } from "./path-of.ts";
import { write } from "./writes.ts";

/** Scene data, `scene(file, data)`, or where a JSON file is. */
export type SceneSource = SceneData | Scene | string | URL;

export function addScene(sim: Simulation, source: SceneSource): void {
  const given = sceneOf(source);
  // The pose checks it too, but does not know the file.
  compileScene(sim.game, given, sim.entities.names.resolve);
  failingAt(given.file, "bad-value", () => write(sim, "$scene", given.data));
}

function sceneOf(source: SceneSource): Scene {
  if (typeof source === "string" || source instanceof URL) {
    const file = shownPath(pathOf(source, "the path of the scene"));
    const data = failingAt(file, "bad-value", () => parseJson(readText(file)));
    return scene(file, data);
  }
  return (source as Scene | null)?.kind === "scene" ? (source as Scene) : scene("scene", source);
}
