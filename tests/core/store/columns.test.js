import { expect, test } from "bun:test";
import { createSim, having } from "ticktape";
import { Body, future, gameOf, inTick, reload, Tag } from "../games.js";

function setup({ world }) {
  for (let n = 0; n < 60; n++) world.spawn(Body({ x: (n * 7) % 60 }), ...(n % 25 === 1 ? [Tag()] : []));
  world.despawn(1);
}

/** Its result depends on the order of the rows and on each one's entity. */
function weigh(world, terms) {
  world.columns(terms, ({ n }, rows, entities) => {
    for (const [index, row] of rows.entries()) n[row] += index * entities[row];
  });
  world.each(terms, (body, entity) => {
    body.n += entity;
  });
}

const WRITES = {
  "sorting the rows": (world, terms) => world.columns(terms, ({ x }, rows) => rows.sort((a, b) => x[b] - x[a])),
  "writing to a row": (world, terms) => world.columns(terms, (_, rows) => rows.set([40])),
  "filling the rows' buffer": (world, terms) => world.columns(terms, (_, rows) => new Uint8Array(rows.buffer).fill(1)),
  "reversing the entities": (world, terms) => world.columns(terms, (_, _rows, entities) => entities.reverse()),
  "clearing the entities through a wrapper": (world, terms) => world.columns(terms, (_, ...rest) => rest[1].fill(0)),
  "reversing world.entities": (world, terms) => world.entities(terms).reverse(),
};

test.each(Object.keys(WRITES))("%s harms no query, save or checkpoint", (name) => {
  for (const terms of [[Body], [Body, having(Tag)]]) {
    const [clean, sim] = [() => {}, WRITES[name]].map((write) => {
      const update = [({ world }) => void write(world, terms), ({ world }) => weigh(world, terms)];
      return createSim(gameOf({ setup, stages: { update } }), { seed: 1 });
    });
    const checkpoint = sim.checkpoint();
    const expected = future(clean, 4);
    expect(future(sim, 2)).toEqual(expected.slice(0, 2));
    expect(future(reload(sim), 2)).toEqual(expected.slice(2));
    sim.rewind(checkpoint);
    expect(future(sim, 4)).toEqual(expected);
  }
});

test("a call inside another has rows of its own, and knows the entities of both", () => {
  inTick(({ world }) => {
    setup({ world });
    const tagged = [having(Tag)];
    world.columns(tagged, (outer) => {
      outer.reverse();
      world.columns(tagged, (inner, entities) => {
        expect([inner, outer].map((rows) => Array.from(rows, (row) => entities[row]).join())).toEqual([
          "2,27,52",
          "52,27,2",
        ]);
      });
    });
  });
});

test.each([3, 1000])("%d entities that come through a rest parameter can be read, and a write harms none", (count) => {
  inTick(({ world }) => {
    world.despawn(world.spawn());
    const spawned = Array.from({ length: count }, () => world.spawn(Tag()));
    world.columns([having(Tag)], (rows, ...[entities]) => {
      expect(Array.from(rows, (row) => entities[row])).toEqual(spawned);
      Reflect.set(entities, rows[0], 9);
      new Int32Array(entities.buffer).fill(0);
    });
    expect(world.entities()).toEqual(spawned);
  });
});
