/** docs/formats.md, written out slowly from the JSON snapshot alone. It shares no code with the engine. */
import xxhash from "xxhash-wasm";

const { h64Raw } = await xxhash();
const sorted = (record) => Object.keys(record).sort();

function text(value) {
  if (Array.isArray(value)) return `[${value.map(text).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${sorted(value).map((key) => `${JSON.stringify(key)}:${text(value[key])}`)}}`;
}

/** Every cell of a grid, row by row. */
function cellsOf({ legend, rows }) {
  if (!legend) return rows.flat();
  const spelled = rows.join("").replace(/(\d+)(\D)/g, (_, count, symbol) => symbol.repeat(count));
  return [...spelled].map((symbol) => legend[symbol]);
}

/** The game is needed only to know which fields are collections. */
export function plainHash(snapshot, game = { components: [], resources: [] }) {
  const cells = [];
  const cell = () => cells[cells.push(Buffer.alloc(8)) - 1];
  function put(...values) {
    for (const value of values) {
      if (typeof value === "number") cell().writeDoubleLE(value);
      else if (value?.$ === "NaN") cell().writeBigUInt64LE(0x7ff8000000000000n);
      else if (value?.$) cell().writeDoubleLE(Number(value.$));
      else cell().writeBigUInt64LE(h64Raw(Buffer.from(text(value))));
    }
  }
  function putRuns(entities) {
    const runs = [];
    for (const { id } of entities) {
      const last = runs.at(-1);
      if (last && last.first + last.length === id) last.length++;
      else runs.push({ first: id, length: 1 });
    }
    put(runs.length);
    for (const { first, length } of runs) cell().writeBigUInt64LE(BigInt(first) | (BigInt(length) << 32n));
  }
  function putDigestOf(write) {
    const start = cells.length;
    write();
    const digest = h64Raw(Buffer.concat(cells.splice(start)));
    cell().writeBigUInt64LE(digest);
  }
  function putTyped(type, value) {
    if (type?.kind === "record") {
      put(JSON.stringify(sorted(value)));
      for (const { name, field } of type.shape.namedFields) putTyped(field, value[name]);
    } else if (type?.kind === "list") {
      putDigestOf(() => {
        put(value.length);
        for (const item of value) putTyped(type.item, item);
      });
    } else if (type?.kind === "map") {
      const isText = ["string", "enum"].includes(type.key.kind);
      const keys = Object.keys(value).map((key) => (isText ? key.replace(/^\$\$/, "$") : Number(key)));
      putDigestOf(() => {
        put(keys.length);
        for (const key of isText ? keys.sort() : keys.sort((a, b) => a - b)) {
          put(key);
          putTyped(type.item, value[String(key).replace(/^\$/, "$$$$")]);
        }
      });
    } else if (type?.kind === "grid") {
      const all = cellsOf(value);
      putDigestOf(() => {
        put(value.width, value.height);
        for (let start = 0; start < all.length; start += 512)
          putDigestOf(() => all.slice(start, start + 512).map((item) => putTyped(type.item, item)));
      });
    } else put(value);
  }
  function putFields(records, declared) {
    const names = sorted(records[0]);
    put(names.length);
    for (const name of names) {
      put(name);
      for (const record of records) putTyped(declared?.fields[name], record[name]);
    }
  }

  put(snapshot.tick, snapshot.seed, snapshot.nextEntity);
  putRuns(snapshot.entities);
  for (const name of [...new Set(snapshot.entities.flatMap(({ components }) => Object.keys(components)))].sort()) {
    const owners = snapshot.entities.filter(({ components }) => Object.hasOwn(components, name));
    put("component", name);
    putRuns(owners);
    putFields(
      owners.map(({ components }) => components[name]),
      game.components.find((declared) => declared.name === name),
    );
  }
  for (const name of sorted(snapshot.resources)) {
    put("resource", name);
    putFields(
      [snapshot.resources[name]],
      game.resources.find((declared) => declared.name === name),
    );
  }
  function putTree(value) {
    if (Array.isArray(value)) {
      put("[", value.length);
      value.forEach(putTree);
    } else if (typeof value === "object" && value !== null && !value.$) {
      const keys = Object.keys(value).map((key) => key.replace(/^\$\$/, "$"));
      put("{", keys.length);
      for (const key of keys.sort()) {
        put(key);
        putTree(value[key.replace(/^\$/, "$$$$")]);
      }
    } else put(value);
  }
  for (const name of sorted(snapshot.parts ?? {})) {
    put("external", name);
    putTree(snapshot.parts[name]);
  }
  for (const path of sorted(snapshot.rng)) put("rng", path, snapshot.rng[path]);
  for (const action of snapshot.held) {
    put(action.type, action.name, action.player);
    if (action.type === "axis") put(action.value);
    if (action.type === "pointer") put(action.x, action.y);
  }
  if (sorted(snapshot.config).length > 0) put("config", snapshot.config);
  if (snapshot.level !== null) put("level", snapshot.level);
  if (snapshot.outcome !== null) put("outcome", snapshot.outcome);
  if (snapshot.clocks) put("clocks", snapshot.clocks);
  return h64Raw(Buffer.concat(cells)).toString(16).padStart(16, "0");
}
