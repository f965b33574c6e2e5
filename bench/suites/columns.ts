/** A tick of ten systems written with `columns`, against the same loops over bitECS queries and typed arrays. */
import { addComponent, addEntity, createWorld, query, type World } from "bitecs";
import type { System } from "ticktape";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";
import { busyScene, COMPONENT_COUNT, SYSTEM_COUNT, tenSystems, vectorPair } from "../scene.ts";
import { atEachSize } from "../sizes.ts";

const LOOP = `
  const { x, y } = a, { x: dx, y: dy } = b;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    x[row] += dx[row] * 0.01;
    y[row] += dy[row] * 0.01;
  }`;

function bitecsTick(size: number): () => void {
  const world = createWorld();
  const vectors = Array.from({ length: COMPONENT_COUNT }, () => ({
    x: new Float64Array(size + 1).fill(1.5),
    y: new Float64Array(size + 1).fill(0.5),
  }));
  for (let index = 0; index < size; index++) {
    const entity = addEntity(world);
    for (const vector of vectors.slice(0, SYSTEM_COUNT + 1)) addComponent(world, entity, vector);
  }
  const systems = tenSystems<(world: World) => void>(`const rows = query(context, [a, b]); ${LOOP}`, (index) => ({
    query,
    a: vectors[index],
    b: vectors[index + 1],
  }));
  return () => {
    for (const system of systems) system(world);
  };
}

function* columns(size: number): Iterable<Row> {
  const systems = tenSystems<System>(`context.world.columns([A, B], (a, b, rows) => { ${LOOP} });`, vectorPair);
  const sim = busyScene(size, systems);
  const { ours, bitecs } = race({ ours: { run: () => sim.step() }, bitecs: { run: bitecsTick(size) } });
  yield within({ work: "columns, ten systems", ours, peer: ["bitECS", bitecs], target: 1.25 });
}

export default atEachSize(columns);
