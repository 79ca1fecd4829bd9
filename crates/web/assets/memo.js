// What follows from a part of the state is worked out once, since no part is changed in place.

/**
 * @template {object} K
 * @template V
 * @param {(from: K) => V} derive
 * @returns {(from: K) => V}
 */
export function memo(derive) {
  /** @type {WeakMap<K, V>} */
  const known = new WeakMap();
  return (from) => {
    if (!known.has(from)) known.set(from, derive(from));
    return /** @type {V} */ (known.get(from));
  };
}

/** @param {unknown[]} some @param {unknown[] | undefined} others */
export const same = (some, others) => some.length === others?.length && some.every((value, index) => value === others[index]);

/**
 * @template T, K
 * @param {Iterable<T>} values @param {(value: T) => K} keyOf @returns {Map<K, T[]>}
 */
export function grouped(values, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const value of values) {
    const group = groups.get(keyOf(value));
    if (group) group.push(value);
    else groups.set(keyOf(value), [value]);
  }
  return groups;
}
