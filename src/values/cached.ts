/** As `Map.prototype.getOrInsertComputed`, which Node 20 lacks. */
export function cached<Key, Value>(
  cache: Pick<Map<Key, Value>, "get" | "has"> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}
