/** A tick of ten systems written with `each`, against the same ten written with koota's `updateEach`. */
import { createWorld, trait, type World } from "koota";
import { race } from "../measure.ts";
import { fasterThan, type Row } from "../row.ts";
import { busyScene, COMPONENT_COUNT, MOVE, SYSTEM_COUNT, tenSystems } from "../scene.ts";
import { atEachSize } from "../sizes.ts";

const traits = Array.from({ length: COMPONENT_COUNT }, () => trait({ x: 0, y: 0 }));
const systems = tenSystems<(world: World) => void>(
  `context.query(A, B).updateEach(([a, b]) => { ${MOVE} });`,
  (index) => ({ A: traits[index], B: traits[index + 1] }),
);

function* each(size: number): Iterable<Row> {
  const sim = busyScene(size);
  const world = createWorld();
  const used = traits.slice(0, SYSTEM_COUNT + 1);
  for (let index = 0; index < size; index++) world.spawn(...used.map((vector) => vector({ x: index, y: 0.5 })));
  const { ours, koota } = race({
    ours: { run: () => sim.step() },
    koota: {
      run() {
        for (const system of systems) system(world);
      },
    },
  });
  yield fasterThan({ work: "each, ten systems", ours, peer: ["koota updateEach", koota], target: 4 });
  world.destroy();
}

export default atEachSize(each);
