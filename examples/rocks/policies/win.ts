/** Sets off, and then turns towards the nearest rock, firing all the while. */
import { math } from "ticktape";
import type { Policy } from "ticktape/bots";
import type rocks from "../game.ts";
import { Space } from "../game.ts";

const win: Policy<typeof rocks> = ({ world, tick }) => {
  const { ship, rocks } = world.external(Space);
  const [nearest] = rocks
    .map(({ x, y, vx, vy }) => ({ x: x + vx / 3 - ship.x, y: y + vy / 3 - ship.y }))
    .sort((a, b) => math.hypot(a.x, a.y) - math.hypot(b.x, b.y));
  const side = math.sin(math.atan2(nearest.y, nearest.x) - ship.angle);
  const hold = (name: "left" | "right" | "thrust" | "fire", isHeld: boolean) =>
    ({ type: isHeld ? "press" : "release", name }) as const;
  return [hold("left", side < -0.05), hold("right", side > 0.05), hold("thrust", tick < 15), hold("fire", true)];
};

export default win;
