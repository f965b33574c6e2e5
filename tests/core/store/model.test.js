import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { without } from "ticktape";
import { Body, components, errorOf, Link, Note, reload, simOf, Tag } from "../games.js";
import { plainHash } from "../snapshot/plain-hash.js";

const valuesFor = (kind, n) =>
  ({
    Body: { x: n / 4, n },
    Note: { text: `t${n}`, data: [n] },
    Link: { to: n, on: n % 2 === 0, mode: "run" },
    Tag: {},
  })[kind.name];
const chosen = (mask) => components.filter((_, bit) => mask & (1 << bit));
const matching = (model, has, hasNot = []) =>
  [...model.entities]
    .filter(([, parts]) => has.every((c) => parts[c.name]) && !hasNot.some((c) => parts[c.name]))
    .map(([id]) => id);

/** Changes made to the world and to the model alike. */
const edits = {
  spawn({ world, model }, { mask, n }) {
    const kinds = chosen(mask);
    expect(world.spawn(...kinds.map((kind) => kind(valuesFor(kind, n))))).toBe(model.next);
    model.entities.set(model.next++, Object.fromEntries(kinds.map((kind) => [kind.name, valuesFor(kind, n)])));
  },
  despawn({ world, model }, { id }) {
    expect(world.despawn(id)).toBe(model.entities.delete(id));
  },
  add({ world, model }, { id, kind, n }) {
    const parts = model.entities.get(id);
    expect(errorOf(() => world.add(id, kind(valuesFor(kind, n))))?.code).toBe(parts ? undefined : "no-entity");
    if (parts) parts[kind.name] = valuesFor(kind, n);
  },
  remove({ world, model }, { id, kind }) {
    expect(world.remove(id, kind)).toBe(Boolean(model.entities.get(id)?.[kind.name]));
    delete model.entities.get(id)?.[kind.name];
  },
  write({ world, model, views }, { id, kind, n }) {
    const [view, values] = [world.get(id, kind), model.entities.get(id)?.[kind.name]];
    expect(view?.toJSON()).toEqual(values);
    if (!view) return;
    for (const target of [view, values]) Object.assign(target, valuesFor(kind, n));
    if (kind !== Tag) views.set(view, { id, kind });
  },
};

const inSystem = {
  ...edits,
  flood(run, op) {
    for (let n = 0; n < 150; n++) edits.spawn(run, { mask: n % 20 === 0 ? op.other : op.mask, n });
  },
  cull(run, { n }) {
    for (const id of matching(run.model, [])) if (id % (2 + (n % 30)) !== 0) edits.despawn(run, { id });
  },
  columns({ world, model }) {
    world.columns([Body, without(Link)], ({ x }, rows, entities) => {
      for (const row of rows) x[row] += entities[row];
    });
    for (const id of matching(model, [Body], [Link])) model.entities.get(id).Body.x += id;
  },
  loop(run, op) {
    const [has, hasNot] = [chosen(op.mask), chosen(op.other & ~op.mask & op.n)];
    const terms = [...has, ...hasNot.map(without)];
    const waiting = matching(run.model, has, hasNot);
    expect(run.world.entities(terms)).toEqual(waiting);
    expect(run.world.count(terms)).toBe(waiting.length);
    const qualifies = (id) => run.model.entities.has(id) && has.every((c) => run.model.entities.get(id)[c.name]);
    run.world.each(terms, (...args) => {
      const id = args.pop();
      while (waiting.length > 0 && !qualifies(waiting[0])) waiting.shift();
      expect(id).toBe(waiting.shift());
      expect(args.map((view) => view.toJSON())).toEqual(has.map((c) => run.model.entities.get(id)[c.name]));
      if (id % 3 === 0) edits[op.inner](run, { ...op, id: id + (op.n % 3) });
    });
    expect(waiting.filter(qualifies)).toEqual([]);
  },
};

const betweenTicks = {
  checkpoint(run, { n }) {
    const old = n % 2 ? run.saved.shift() : undefined;
    run.saved.push({
      checkpoint: run.sim.checkpoint(old?.checkpoint),
      model: structuredClone(run.model),
      hash: run.sim.hash(),
    });
  },
  rewind(run, { n }) {
    const saved = run.saved[n % run.saved.length];
    run.sim.rewind(saved.checkpoint);
    run.model = structuredClone(saved.model);
    expect(run.sim.hash()).toBe(saved.hash);
  },
  fork(run, { n }) {
    run.left.push({ sim: run.sim, hash: run.sim.hash() });
    run.sim = n % 3 ? run.sim.fork() : reload(run.sim);
    run.views.clear();
  },
};

function compare({ sim, model, views }) {
  const snapshot = sim.snapshot();
  expect(snapshot.entities).toEqual([...model.entities].map(([id, parts]) => ({ id, components: parts })));
  expect(snapshot.nextEntity).toBe(model.next);
  for (const [view, { id, kind }] of views) {
    const values = model.entities.get(id)?.[kind.name];
    if (values) expect(view.toJSON()).toEqual(values);
    else {
      expect(errorOf(() => view.toJSON()).code).toBe("stale-view");
      views.delete(view);
    }
  }
}

const operation = fc.record({
  name: fc.constantFrom(...Object.keys(inSystem), ...Object.keys(betweenTicks), "loop", "rewind", "flood", "cull"),
  inner: fc.constantFrom(...Object.keys(edits)),
  kind: fc.constantFrom(Body, Note, Link, Tag),
  mask: fc.nat(15),
  other: fc.nat(15),
  n: fc.nat(9999),
});

test("random operations agree with a plain Map", async () => {
  let compactions = 0;
  await fc.assert(
    fc.property(fc.array(operation, { maxLength: 50, size: "max" }), (operations) => {
      const run = { model: { next: 1, entities: new Map() }, views: new Map(), saved: [], left: [] };
      run.sim = simOf(({ world }) => inSystem[run.op.name]({ ...run, world }, run.op));
      betweenTicks.checkpoint(run, { n: 0 });
      for (const op of operations) {
        run.op = { ...op, id: [...run.model.entities.keys()][op.n % (run.model.entities.size + 1)] ?? op.n };
        const rows = run.sim.entities.rowCount;
        if (op.name in betweenTicks) betweenTicks[op.name](run, op);
        else run.sim.step();
        if (op.name in inSystem && run.sim.entities.rowCount < rows) compactions++;
        compare(run);
        run.sim.hash();
      }
      expect(run.sim.hash()).toBe(plainHash(run.sim.snapshot()));
      for (const { sim, hash } of run.left) expect(sim.hash()).toBe(hash);
    }),
    { seed: 3, numRuns: 120 },
  );
  expect(compactions).toBeGreaterThan(20);
});
