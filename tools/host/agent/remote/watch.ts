/** How fields changed, found by running the recording again on a sim of its own. Nothing need be watched in advance. */

import type { Json } from "../../../../src/core/index.ts";
import type { SimReader } from "../../../../src/core/internal.ts";
import type { Replay } from "../../../../src/replay/index.ts";
import { checkInputs, Playback, upTo } from "../../../../src/replay/internal.ts";
import { expectInteger, plainOf, refuseName, toPortable, unwrap } from "../../../../src/values/internal.ts";
import { fieldPathOf } from "./field-path.ts";
import type { FieldChange, RemoteReply, RequestOf } from "./messages.ts";
import { bounded, pageOf } from "./paging.ts";

export function watch(sim: SimReader, replay: Replay, request: RequestOf<"watch">): RemoteReply<typeof request> {
  const readers = request.fields.map(({ field, entity }) => fieldPathOf(sim.game, field, entity).read);
  const inputs = unwrap(checkInputs(sim.game, replay));
  const to = expectInteger(request.to ?? inputs.lastTick, "to", inputs.firstTick, inputs.lastTick);
  const from = expectInteger(request.from ?? inputs.firstTick, "from", inputs.firstTick, to);
  const latest: (Json | undefined)[] = [];
  const changes: FieldChange[] = [];
  const unseen = new Set(request.fields.flatMap(({ entity }) => (typeof entity === "string" ? [entity] : [])));
  function onFed(past: SimReader): void {
    const { tick } = past;
    for (const name of unseen) if (past.world.named(name)) unseen.delete(name);
    if (tick < from) return;
    for (const [index, read] of readers.entries()) {
      const value = plainOf(read(past)) as Json | undefined;
      if (tick > from && isSame(value, latest[index])) continue;
      latest[index] = value;
      changes.push({ tick, ...request.fields[index], value });
    }
  }
  const run = new Playback(upTo(inputs, to), { probes: sim.probes, onFed }).finish().orThrow();
  for (const name of unseen) refuseName("entity name", name, run.sim.entities.names.all());
  const show = ({ value, ...change }: FieldChange): FieldChange =>
    value === undefined ? change : { ...change, value: bounded(toPortable(value)) };
  return { from, to, ...pageOf(changes, request, show) };
}

function isSame(a: Json | undefined, b: Json | undefined): boolean {
  return Object.is(a, b) || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
}
