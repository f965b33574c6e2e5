/** A tick of ten systems written with `each`, against the same ten written with koota's `updateEach`. */
import { createWorld, trait, type World } from "koota";
import { race } from "../measure.ts";
import { fasterThan, figure, type Row } from "../row.ts";
import { busyScene, COMPONENT_COUNT, MOVE, SIZES, SYSTEM_COUNT, TARGET_SIZE, tenSystems } from "../scene.ts";

const traits = Array.from({ length: COMPONENT_COUNT }, () => trait({ x: 0, y: 0 }));
const systems = tenSystems<(world: World) => void>(
  `context.query(A, B).updateEach(([a, b]) => { ${MOVE} });`,
  (index) => ({ A: traits[index], B: traits[index + 1] }),
);

export default function* each(): Iterable<Row> {
  for (const size of SIZES) {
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
    world.destroy();
    const target = size === TARGET_SIZE ? 4 : undefined;
    yield fasterThan({ work: `each, ten systems, ${figure(size)}`, ours, peer: ["koota updateEach", koota], target });
  }
}
