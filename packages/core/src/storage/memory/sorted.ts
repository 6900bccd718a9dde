import type { OrderedMap } from '@js-sdsl/ordered-map';

/** The values whose keys are past `key` (or from it, with `lowerBound`), lowest first. The map must not change. */
export function* ascending<K, V>(
  map: OrderedMap<K, V> | undefined,
  key?: K,
  bound: 'upperBound' | 'lowerBound' = 'upperBound',
): Generator<V, undefined> {
  if (!map) return;
  for (const at = key === undefined ? map.begin() : map[bound](key); at.isAccessible(); at.next()) {
    yield at.pointer[1];
  }
}

/** The values whose keys are below `key`, or all of them, highest first. The map must not change meanwhile. */
export function* descending<K, V>(map: OrderedMap<K, V> | undefined, key?: K): Generator<V, undefined> {
  if (!map) return;
  let at = key === undefined ? map.rBegin() : map.reverseUpperBound(key);
  for (; at.isAccessible(); at = map.reverseUpperBound(at.pointer[0])) yield at.pointer[1];
}

/** The first values, up to `limit` and for as long as they are `wanted`. */
export function takeWhile<V>(values: Iterable<V>, limit: number, wanted: (value: V) => boolean): V[] {
  const taken: V[] = [];
  for (const value of values) {
    if (taken.length >= limit || !wanted(value)) break;
    taken.push(value);
  }
  return taken;
}

/** The value at `key`, which is created if there is none. */
export function ensure<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}
