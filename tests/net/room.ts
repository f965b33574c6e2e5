import { createTestNetwork } from "ticktape/testing";
import tag from "../support/tag.ts";

/** A match that has begun. Each of `sides` is one client's options, and may have its own `game`. */
export function room(sides = [{}, {}], conditions = { delayMs: 50 }) {
  const network = createTestNetwork(conditions);
  const clients = sides.map(({ game = tag, ...options }, seat) => {
    // Seats go in the order of arrival, which jitter could change.
    if (seat > 0) network.run(1000);
    return network.join(game, { players: sides.length, seed: 1, ...options });
  });
  network.runUntil(() => clients.every(({ hasJoined }) => hasJoined));
  network.run(1000);
  return { network, clients, matches: clients.map(({ match }) => match) };
}

export function runnerOf(sim, seat) {
  return sim.snapshot().entities[seat].components.Runner;
}

/** Why a client was not let in. */
export function refusalOf(network, game, options) {
  const client = network.join(game, options);
  network.run(1000);
  try {
    return client.match && "it was let in";
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
}
