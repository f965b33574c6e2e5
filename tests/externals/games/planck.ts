/** Boxes that tumble onto a slope. planck's serialiser changes the next step, so there is no `save`. */
import "ticktape/portable";
import { Box, Edge, World } from "planck";
import { defineGame, external } from "ticktape";

const Physics = external("Physics", {
  create() {
    const physics = new World({ x: 0, y: -10 });
    physics.createBody().createFixture(new Edge({ x: -40, y: 3 }, { x: 40, y: -3 }));
    const boxes = Array.from({ length: 30 }, (_, index) =>
      physics.createDynamicBody({ x: 3 * Math.random(), y: 1 + index / 2 }, 6 * Math.random()),
    );
    for (const box of boxes) box.createFixture(new Box(0.4, 0.2), { density: 1, friction: 0.3 });
    return { physics, boxes };
  },
  observe: ({ boxes }) => ({ boxes: boxes.map((box) => ({ ...box.getPosition(), angle: box.getAngle() })) }),
});

export default defineGame({
  id: "planck",
  externals: [Physics],
  stages: { update: [({ world, time }) => world.external(Physics).physics.step(time.dt)] },
});
